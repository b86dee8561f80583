// A window of the host's browser that stands in for a seat's phone, for playing on one computer.

import { h } from "./dom.js";
import { icon } from "./parts.js";

/** @typedef {{ id: string, label: string, code?: string | null, hears?: string | null }} Seat */
/** @typedef {{ state: { seat: string | null, label: string, seats: Seat[] }, redraw: () => void }} Table */

/** The seat that this window was opened for, if any. */
export const windowSeat = new URLSearchParams(location.search).get("seat");

/** Whose secrets are on show.
 * @type {string | null} */
let uncovered = null;

/** For the host, while no phone has the seat.
 * @param {Seat} seat
 * @param {Table} table
 * @param {unknown} words */
export function windowLink(seat, table, words = null) {
  // The address holds the host's token only where the browser will not keep it.
  const href = `/?seat=${encodeURIComponent(seat.id)}${location.hash}`;
  const usual = ["Open a window", h("span.visually-hidden", ` for ${seat.label}`)];
  const link = h("a", { href, target: "_blank", rel: "noopener" }, words ?? usual);
  return table.state.seat === "host" && seat.code ? link : null;
}

export function backToTheTable() {
  const leave = () => {
    close();
    // A browser may refuse to close it.
    location.replace(`/${location.hash}`);
  };
  return windowSeat && h("button.primary", { onclick: leave }, icon("undo"), "Back to the table");
}

/** What stands before a seat's secrets until its player is alone with them.
 * @param {Table} table */
export function curtain(table) {
  const { seat, label, seats } = table.state;
  if (!windowSeat || uncovered === label || !seats.find(({ id }) => id === seat)?.hears) return null;
  const uncover = () => {
    uncovered = label;
    table.redraw();
  };
  return h(
    "div.fill.stack.centre",
    h("h2.title", `${label} only`),
    h("p.muted", "Everyone else, look away. When you have finished, press Back to the table."),
    h("button.primary.big", { onclick: uncover }, "Show my page"),
  );
}

/** @param {() => void} redraw */
export function coverWhenHidden(redraw) {
  document.addEventListener("visibilitychange", () => {
    uncovered = null;
    redraw();
  });
}
