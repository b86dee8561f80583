// A player's phone beside a real board: the names that they answer to.

import { h } from "../dom.js";
import { panel } from "../parts.js";
import { result } from "./result.js";
import { headline, scorebug } from "./scorebug.js";

/** @typedef {{ number: number, name: string, holder: string | null }} Shirt */

/** @param {{ result: unknown, hand: { team: string, nation: string, shirts: Shirt[] } }} view */
export function playerPage(view) {
  const { team, nation, shirts } = view.hand;
  const isDealt = shirts.some(({ holder }) => holder);
  /** @param {Shirt} shirt */
  const card = ({ number, name, holder }) =>
    h(
      "li",
      { key: number },
      h("span.squad-number", number),
      h("span", h("b", name), isDealt && !holder && [" ", h("span.hint", "Anyone may move the goalie.")]),
    );
  return h(
    "div.coach-page",
    scorebug(view),
    h("section.latest", { "aria-label": "The referee" }, headline(view)),
    view.result
      ? result(view)
      : panel(
          isDealt ? "Your Player cards" : `Team card: ${nation}`,
          { class: team },
          h("p.muted", "When your coach shouts a name that you hold, move that token."),
          h("ul.player-cards", shirts.map(card)),
        ),
  );
}
