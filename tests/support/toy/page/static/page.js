import { h } from "../dom.js";
import { button } from "../parts.js";

/** @typedef {{ begin(choices: object): void, send(action: object): void }} Table */

/** @param {Table} table */
export function setup(table) {
  return button("Begin", () => table.begin({}));
}

/**
 * @param {{ count: number }} view
 * @param {Table} table
 */
export function page(view, table) {
  return [h("p.count", `${view.count} said`), button("Say hello", () => table.send({ text: "Hello." }))];
}
