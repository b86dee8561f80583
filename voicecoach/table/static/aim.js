// A tap means what was on the screen when it was aimed, which is a little before it lands.

import { recalled } from "./memory.js";

// About how long a finger takes to change its mind, and the usual limit of a double click.
const AIM_MS = recalled("aim-ms", 500);
// A finger may rest on a button for this long before it lifts.
const KEPT_MS = 10000;
const CONTROLS = "button, a[href], summary, label, [type=radio], [type=checkbox]";

/** @typedef {{ name: string, box: DOMRect }} Place */
/** @typedef {{ moment: number | null, isRepeat: boolean }} Aim */

/** What each drawing replaced, oldest first.
 * @type {{ at: number, moment: number | null, places: Place[] }[]} */
let replaced = [];
/** @type {number | null} */
let shown = null;
/** @type {Aim | null} */
let tapping = null;
let pressedAt = 0;
let tappedAt = -Infinity;

/** The moment that an action is meant for, and whether it is a double tap's second half. */
export function aim() {
  return tapping ?? { moment: shown, isRepeat: false };
}

/** Runs `draw`, and remembers the buttons that it took away, moved or renamed.
 * @param {number | null} moment
 * @param {() => void} draw */
export function drawAt(moment, draw) {
  const before = places();
  draw();
  const after = places();
  /** @param {Place} place */
  const isGone = ({ name, box }) =>
    !after.some((each) => each.name === name && each.box.x === box.x && each.box.y === box.y);
  replace(before.filter(isGone));
  shown = moment;
}

/** Swallows a tap on a control that has just taken a button's place.
 * @param {(text: string) => void} complain */
export function watchTaps(complain) {
  addEventListener("pointerdown", (event) => (pressedAt = event.timeStamp), true);
  addEventListener("click", (event) => judge(event, complain), true);
}

/** @param {MouseEvent} event
 * @param {(text: string) => void} complain */
function judge(event, complain) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  // A key or a screen reader clicks with no pointer.
  const isPointed = event.detail > 0 && event.timeStamp - pressedAt < KEPT_MS;
  const aimedAt = (isPointed ? pressedAt : event.timeStamp) - AIM_MS;
  const since = replaced.filter(({ at }) => at > aimedAt);
  const isRepeat = tappedAt > aimedAt;
  tappedAt = event.timeStamp;
  tapping = { moment: since.length ? since[0].moment : shown, isRepeat };
  setTimeout(() => (tapping = null));
  if (!control || !isPointed) return;

  const tapped = placeOf(control);
  const { clientX: x, clientY: y } = event;
  /** @param {Place} place */
  const wasMeant = ({ name, box }) =>
    name !== tapped.name && box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  if (since.some((each) => each.places.some(wasMeant))) {
    event.preventDefault();
    event.stopPropagation();
    if (!isRepeat) complain("That button changed just as you tapped, so nothing was done.");
  } else if (control.matches("button")) {
    // It may go without a drawing, as when it closes its dialog.
    replace([tapped]);
  }
}

/** @param {Place[]} gone */
function replace(gone) {
  const at = performance.now();
  replaced = replaced.filter((each) => at - each.at < KEPT_MS);
  replaced.push({ at, moment: shown, places: gone });
}

function places() {
  const front = document.querySelector("dialog[open]") ?? document;
  return [...front.querySelectorAll("button:not([aria-disabled=true])")].map(placeOf);
}

/** A button whose words change while its meaning does not is known by its `data-tap`.
 * @param {Element} button */
function placeOf(button) {
  const name = button.getAttribute("data-tap") ?? button.getAttribute("aria-label");
  return { name: name ?? button.textContent ?? "", box: button.getBoundingClientRect() };
}
