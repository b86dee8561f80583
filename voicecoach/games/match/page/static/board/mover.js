// What dragging, tapping and stepping do to the tokens that this seat holds.

import { announce } from "../../dom.js";
import { Fingers } from "./fingers.js";
import { Outbox } from "./outbox.js";
import { idOf, laidOut, squareName } from "./pitch.js";

const HELD_SIZE = 1.3;

const within = (value, least, most) => Math.min(Math.max(value, least), most);

export class Mover {
  #table;
  #outbox;
  #fingers = new Fingers();
  // At most one a team. A tap on the grass moves the last.
  #picks = [];
  #frame = null;

  constructor(table) {
    this.#table = table;
    this.#outbox = new Outbox(table);
  }

  /** Takes up the latest view, and works out how each token is drawn. */
  look(pitch, board) {
    const mine = new Map(
      board.hands.flatMap(({ team, shirts }) => shirts.map(({ number, name }) => [idOf({ team, number }), name])),
    );
    const isOnline = this.#table.state.status === "open";
    const standing = board.tokens.map((token) => {
      const isMine = mine.has(idOf(token));
      const isFree = isMine && isOnline && token.reach > 0;
      return { ...(isFree ? this.#outbox.hoped(token) : token), isMine, isFree, name: mine.get(idOf(token)) };
    });
    this.#fingers.keepOnly(standing.filter((token) => token.isFree));
    this.#picks = this.#picks.filter((pick) => mine.has(idOf(pick)));
    this.pitch = pitch;
    this.tokens = laidOut(pitch, standing).map((token) => this.#marked(token));
  }

  picked(team) {
    return this.tokens.find((token) => token.team === team && token.marks.picked);
  }

  /** Picking it a second time lets it go. */
  pick(token) {
    const wasPicked = this.#isPicked(token);
    this.#unpick(token);
    if (!wasPicked) this.#picks.push(token);
    this.#table.redraw();
  }

  /** One square that way on the screen. */
  step(token, [right, down]) {
    const { column, row, team } = this.#outbox.hoped(token);
    const { x, y } = this.pitch.point(column, row, team);
    this.place(token, this.pitch.square({ x: x + right, y: y + down }, team));
  }

  /** For those who may not be looking, so it says where the token ends up. */
  place(token, square) {
    if (!token.isFree) return announce("That token cannot move just now.");
    const before = squareName(this.#outbox.hoped(token));
    const after = squareName(this.#move(token, square));
    announce(after === before ? `${token.number} stays on ${after}.` : `${token.number} to ${after}.`);
  }

  listeners() {
    const free = this.tokens.filter((token) => token.isFree);
    return this.#fingers.listeners(free, {
      drag: (token, point) => {
        if (this.#isPicked(token)) this.#unpick(token);
        this.#move(token, this.pitch.square(point, token.team));
      },
      tap: (point, near, isOnIt) => {
        // A tap on a token is by that token's team, and moves the team-mate that they have picked.
        const picks = this.#picks.filter(({ team }) => !isOnIt || team === near.team);
        const token = picks.map((pick) => free.find((each) => idOf(each) === idOf(pick))).findLast(Boolean);
        if (near && (!token || (isOnIt && token === near))) return this.pick(near);
        if (!token) return;
        this.#unpick(token);
        this.place(token, this.pitch.square(point, token.team));
      },
      redraw: () => this.#redrawSoon(),
    });
  }

  #marked(token) {
    const finger = this.#fingers.holding(token);
    const marks = { mine: token.isMine, free: token.isFree, held: Boolean(finger), picked: this.#isPicked(token) };
    if (!finger) return { ...token, marks };
    const [x, y] = [within(finger.x, 0, this.pitch.width), within(finger.y, 0, this.pitch.height)];
    return { ...token, marks, x, y, size: HELD_SIZE };
  }

  #move(token, { column, row }) {
    const square = { column, row: Math.min(row, token.reach) };
    this.#outbox.move(token, square);
    this.#redrawSoon();
    return square;
  }

  #isPicked(token) {
    return this.#picks.some((pick) => idOf(pick) === idOf(token));
  }

  #unpick({ team }) {
    this.#picks = this.#picks.filter((pick) => pick.team !== team);
  }

  #redrawSoon() {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = null;
      this.#table.redraw();
    });
  }
}
