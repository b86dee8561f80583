// Typing in a Team card from the box. The table keeps it for every later game.

import { h } from "../dom.js";
import { choice, dialog, field } from "../parts.js";

const SHIRTS = [1, 2, 3, 4, 5, 6, 7];

/** `team` is the part of the set-up form that will play with it. */
export function ownCardDialog(team, table, close) {
  const card = (table.local.card ??= { nation: "", side: team.side, names: SHIRTS.map(() => "") });
  const keep = async (event) => {
    event.preventDefault();
    const kept = await table.attempt(table.ask("match", { keep: card }));
    if (!kept) return;
    const { offer, cardsKept = 0 } = table.local;
    offer.nations = [kept, ...offer.nations.filter((each) => each.card !== kept.card)];
    Object.assign(team, { nation: kept.card, side: card.side });
    Object.assign(table.local, { card: null, cardsKept: cardsKept + 1 });
    event.target.closest("dialog")?.close();
  };
  const text = (label, holder, name) =>
    field(
      label,
      h("input", {
        value: holder[name],
        oninput: (event) => (holder[name] = event.target.value),
        required: true,
        autocomplete: "off",
        spellcheck: false,
      }),
    );
  return dialog(
    "A Team card from your box",
    close,
    h(
      "form.stack",
      { onsubmit: keep },
      h(
        "div.columns",
        text("Nation", card, "nation"),
        choice(
          "Side",
          "card-side",
          [
            ["senior", "Senior"],
            ["junior", "Junior"],
          ],
          card.side,
          (side) => (card.side = side),
        ),
      ),
      h(
        "div.columns.shirts",
        SHIRTS.map((shirt) => text(`Number ${shirt}`, card.names, shirt - 1)),
      ),
      h(
        "p.hint",
        '"Xuxu (say shoo-shoo)" tells me how a name sounds. If I already have this side of the card, this replaces it.',
      ),
      h("div.row", h("button.primary", "Keep this card")),
    ),
  );
}
