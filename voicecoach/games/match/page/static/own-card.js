// Typing in a Team card from the box. The table keeps it for every later game.

import { cameraButton } from "../camera/camera.js";
import { h } from "../dom.js";
import { choice, dialog, field } from "../parts.js";
import { refreshCards } from "./your-cards.js";

const SHIRTS = [1, 2, 3, 4, 5, 6, 7];
const UNSURE = "I am not sure of this one. Check it.";

export function blankCard(side) {
  return { nation: "", side, names: SHIRTS.map(() => "") };
}

/** A new card has the `team` of the set-up form that will play with it. A correction has none. */
export function ownCardDialog(card, table, close, team = null) {
  const keep = async (event) => {
    event.preventDefault();
    const { nation, side, names, was } = card;
    const kept = await table.attempt(table.ask("match", { keep: { nation, side, names, was } }));
    if (!kept) return;
    const { offer, choices: draft } = table.local;
    const { red, blue } = draft.form;
    offer.nations = [kept, ...offer.nations.filter((each) => each.card !== kept.card)];
    for (const each of [red, blue]) if (each.nation === was?.card) each.nation = kept.card;
    if (team) Object.assign(team, { nation: kept.card, side });
    await refreshCards(table);
    event.target.closest("dialog")?.close();
    if (team) draft.card = null;
  };
  const photographed = ({ nation, side, names, unsure }) => {
    Object.assign(card, { nation: nation || card.nation, side: side ?? card.side, names, unsure });
    table.redraw();
  };
  const doubt = (shirt) => card.unsure?.includes(shirt) && h("b.unsure", UNSURE);
  const text = (label, holder, name, hint) =>
    field(
      label,
      h("input", {
        value: holder[name],
        oninput: (event) => table.redraw((holder[name] = event.target.value)),
        required: true,
        autocomplete: "off",
        spellcheck: false,
      }),
      hint,
    );
  return dialog(
    team ? "A Team card from your box" : "Correct your card",
    close,
    h(
      "form.stack",
      { onsubmit: keep },
      h("div.row", cameraButton(table, photographed)),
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
          (side) => table.redraw((card.side = side)),
        ),
      ),
      h(
        "div.columns.shirts",
        SHIRTS.map((shirt) => text(`Number ${shirt}`, card.names, shirt - 1, doubt(shirt))),
      ),
      h(
        "p.hint",
        '"Xuxu (say shoo-shoo)" tells me how a name sounds.',
        team && " If I already have this side of the card, this replaces it.",
      ),
      h("div.row", h("button.primary", "Keep this card")),
    ),
  );
}
