// Moves on their way to the table. They show at once, and the table's answer has the last word.

import { idOf, squareName } from "./pitch.js";

// Each message is a write to the journal, so the moves of all fingers go together.
const GAP_MS = 35;

export class Outbox {
  #table;
  #unsent = new Map();
  #unanswered = new Map();
  #isSending = false;

  constructor(table) {
    this.#table = table;
  }

  /** The token as it will stand once the table has heard. */
  hoped(token) {
    const { column, row } = this.#unsent.get(idOf(token)) ?? this.#unanswered.get(idOf(token)) ?? token;
    return { ...token, column, row };
  }

  move(token, { column, row }) {
    const now = this.hoped(token);
    if (now.column === column && now.row === row) return;
    this.#unsent.set(idOf(token), { ...token, column, row });
    if (!this.#isSending) this.#send();
  }

  async #send() {
    this.#isSending = true;
    while (this.#unsent.size) {
      [this.#unanswered, this.#unsent] = [this.#unsent, new Map()];
      const steps = [...this.#unanswered.values()].map((each) => [each.team, each.number, squareName(each)]);
      const gap = new Promise((resolve) => setTimeout(resolve, GAP_MS));
      await this.#table.send({ steps });
      this.#unanswered.clear();
      this.#table.redraw();
      await gap;
    }
    this.#isSending = false;
  }
}
