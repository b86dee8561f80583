// The rules in short, for whichever game is being set up or played.

import { h } from "./dom.js";
import { button, dialog, icon } from "./parts.js";

/** @param {any} table */
function gameOf({ state, chosen }) {
  /** @type {{name: string, title: string, rules: string[]}[]} */
  const games = state.games;
  return games.find(({ name, rules }) => name === (state.game ?? chosen) && rules.length);
}

/**
 * @param {any} table
 * @param {() => void} open
 */
export function rulesButton(table, open) {
  /** @type {any} */
  const props = { kind: "quiet", "aria-haspopup": "dialog" };
  return gameOf(table) && button([icon("card"), "Rules"], open, props);
}

/**
 * @param {any} table
 * @param {() => void} close
 */
export function rulesDialog(table, close) {
  const game = gameOf(table);
  if (!game) return null;
  const rules = game.rules.map((rule) => h("li", rule));
  return dialog(`How to play ${game.title}`, close, h("ol.rules-in-short", { tabindex: 0 }, rules));
}
