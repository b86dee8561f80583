// The owner's Team cards, with the warnings of `cards check`, to correct or to remove.

import { h } from "../dom.js";
import { button, dialog, icon } from "../parts.js";
import { titled } from "./scorebug.js";

/**
 * @typedef {{ card: string, nation: string, sides: Record<string, string[]>, warnings: string[],
 *   problem: string | null }} OwnCard
 * @typedef {{ card: string, side?: string }} Kept
 */

/** Asks for the cards, and for the set-up's choices, again.
 * @param {any} table
 * @param {Kept} [remove] */
export async function refreshCards(table, remove) {
  const { local } = table;
  const { language } = local.choices.form;
  const question = { list_cards: true, language, remove };
  const asked = Promise.all([table.ask("match", question), table.ask("match")]);
  const [cards, offer] = (await table.attempt(asked)) ?? [];
  if (!offer) return;
  Object.assign(local, { cards, offer, removing: null });
  table.redraw();
}

/** Now, and whenever this device's camera keeps one, until the set-up is left.
 * @param {any} table */
export function watchCards(table) {
  const { local } = table;
  const refresh = () => {
    if (table.local === local) refreshCards(table);
    else document.removeEventListener("cardkept", refresh);
  };
  document.addEventListener("cardkept", refresh);
  refresh();
}

/**
 * @param {any} table
 * @param {(card: object) => void} correct Opens the form with this in it.
 * @param {() => void} close
 */
export function yourCardsDialog(table, correct, close) {
  /** @type {OwnCard[]} */
  const cards = table.local.cards ?? [];
  /** @type {(removing: { name: string, kept: Kept } | null) => () => void} */
  const ask = (removing) => () => {
    table.local.removing = removing;
    table.redraw();
  };
  /** @type {any[]} */
  const [primary, danger] = [{ kind: "primary" }, { kind: "danger" }];
  if (table.local.removing) {
    const { name, kept } = table.local.removing;
    return dialog(
      "Remove this card?",
      ask(null),
      h("p.narrow", h("b", name), ". Saved matches keep their own copy."),
      h(
        "div.spread",
        button("Keep", ask(null), primary),
        button("Remove for good", () => refreshCards(table, kept), danger),
      ),
    );
  }
  /** @type {(verb: string, name: string, onclick: () => void) => unknown} */
  const action = (verb, name, onclick) =>
    button(verb, onclick, /** @type {any} */ ({ "aria-label": `${verb} ${name}` }));
  /** @type {(own: OwnCard, side: string) => unknown} */
  const sideOf = ({ card, nation, sides }, side) => {
    const [name, was] = [`${nation}, ${side} side`, { card, side }];
    return h(
      "div.own-side",
      h("span.label", titled(side)),
      h(
        "ol",
        sides[side].map((each) => h("li", each)),
      ),
      h(
        "div.row",
        action("Correct", name, () => correct({ nation, side, names: [...sides[side]], was })),
        action("Remove", name, ask({ name, kept: was })),
      ),
    );
  };
  /** @param {OwnCard} own */
  const shown = (own) =>
    h(
      "li.stack",
      { key: own.card },
      h("h3", own.nation),
      Object.keys(own.sides).map((side) => sideOf(own, side)),
      own.warnings.map((warning) => h("p.notice.warn", icon("warning"), warning)),
      own.problem &&
        h(
          "div.spread",
          h("p.notice.bad", icon("warning"), own.problem),
          action("Remove", own.nation, ask({ name: own.nation, kept: { card: own.card } })),
        ),
    );
  return dialog(
    "Your Team cards",
    close,
    cards.length
      ? h("ul.own-cards.scroll", cards.map(shown))
      : h("p.narrow", "A card that you add from your box is kept here, for every later game."),
    cards.some((own) => own.warnings.length) &&
      h("p.hint", "You can still play with such names, but they may be misheard."),
  );
}
