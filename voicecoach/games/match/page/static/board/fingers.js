// Any number of fingers on the pitch. Each drags a token, or taps.

import { idOf } from "./pitch.js";

// In squares. A finger is wider than a token on a phone, and never lands quite still.
const GRAB = 0.8;
const ON_THE_TOKEN = 0.45;
const WOBBLE = 0.25;

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function pointOf({ clientX, clientY, currentTarget }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
  return { x, y };
}

export class Fingers {
  #down = new Map();

  /** Where a token is being held, if it is. */
  holding(token) {
    return [...this.#down.values()].find((finger) => finger.hasMoved && finger.id === idOf(token))?.at;
  }

  /** A token that may not move any more slips out of the hand. */
  keepOnly(tokens) {
    const ids = tokens.map(idOf);
    for (const [pointer, { id }] of this.#down) if (id && !ids.includes(id)) this.#down.delete(pointer);
  }

  /** The pitch's listeners. `tokens` are those that may be moved, laid out. */
  listeners(tokens, { drag, tap, redraw }) {
    const tokenOf = (finger) => tokens.find((token) => idOf(token) === finger.id);

    const press = (event) => {
      if (event.button !== 0) return;
      const from = pointOf(event);
      const taken = [...this.#down.values()].map((finger) => finger.id);
      const [nearest] = tokens
        .filter((token) => !taken.includes(idOf(token)) && distance(token, from) < GRAB)
        .sort((a, b) => distance(a, from) - distance(b, from));
      this.#down.set(event.pointerId, { id: nearest && idOf(nearest), from, at: from, hasMoved: false });
      event.currentTarget.setPointerCapture(event.pointerId);
    };

    const slide = (event) => {
      const finger = this.#down.get(event.pointerId);
      if (!finger) return;
      finger.at = pointOf(event);
      finger.hasMoved ||= distance(finger.at, finger.from) > WOBBLE;
      if (finger.hasMoved && tokenOf(finger)) drag(tokenOf(finger), finger.at);
    };

    const lift = (event) => {
      const finger = this.#down.get(event.pointerId);
      if (event.type === "pointerup") slide(event);
      this.#down.delete(event.pointerId);
      if (finger && !finger.hasMoved && event.type === "pointerup") {
        const near = tokenOf(finger);
        tap(finger.from, near, near && distance(near, finger.from) < ON_THE_TOKEN * near.size);
      }
      redraw();
    };

    return {
      onpointerdown: press,
      onpointermove: slide,
      onpointerup: lift,
      onpointercancel: lift,
      oncontextmenu: (event) => event.preventDefault(),
    };
  }
}
