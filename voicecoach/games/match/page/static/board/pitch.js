// The board's tokens on the pitch, for any screen.

import { h } from "../../dom.js";
import { Pitch, ball, token, writing } from "../../pitch.js";

const BALL_OFFSET = 0.3;
// As many whole words of a name as there is room for, or else its beginning.
const CAPTION = /^.{3,14}(?= |$)|^.{13}/u;

export const idOf = ({ team, number }) => `${team} ${number}`;
export const squareName = ({ column, row }) => String.fromCharCode(64 + column) + row;

/** Gives each token its point and size. Those on one square stand in a ring, so none is hidden. */
export function laidOut(pitch, tokens) {
  const centred = tokens.map((each) => ({ ...each, centre: pitch.point(each.column, each.row, each.team) }));
  return centred.map((each) => {
    const { x, y } = each.centre;
    const crowd = centred.filter(({ centre }) => centre.x === x && centre.y === y);
    if (crowd.length === 1) return { ...each, x, y, size: 1 };
    const angle = Math.PI * (1.25 + (2 * crowd.indexOf(each)) / crowd.length);
    const size = Math.max(0.86 - 0.09 * crowd.length, 0.4);
    const radius = 0.56 - 0.42 * size;
    return { ...each, x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle), size };
  });
}

/** `tokens` are laid out, and may have `marks`, which are classes. `under` is drawn beneath them. */
export function drawBoard(pitch, tokens, props = {}, under = null) {
  const drawn = (each) => {
    const transform = `translate(${each.x}px, ${each.y}px) scale(${each.size})`;
    const id = idOf(each);
    return token(each.team, each.number, each, { key: id, "data-token": id, class: each.marks, style: { transform } });
  };
  const atFeet = ({ team, x, y, size, marks }) =>
    ball(team, { x: x + BALL_OFFSET * size, y: y + BALL_OFFSET * size }, { key: team, class: { held: marks?.held } });
  return pitch.draw(
    { role: "img", "aria-label": inWords(tokens), ...props },
    under,
    h("g", [...tokens].sort((a, b) => Boolean(a.marks?.held) - Boolean(b.marks?.held)).map(drawn)),
    h("g", tokens.filter(({ name, size }) => name && size >= 1).map(caption)),
    h("g", tokens.filter((each) => each.has_ball).map(atFeet)),
  );
}

// Tokens that share a square have no room for one. It goes above a finger, or every other neighbour.
function caption({ team, number, name, x, y, marks }, _, named) {
  const text = name.match(CAPTION)?.[0] ?? name;
  const hasNeighbour = named.some((other) => other.y === y && Math.round(Math.abs(other.x - x)) === 1);
  const below = marks.held ? -0.8 : hasNeighbour && Math.floor(x) % 2 ? -0.62 : 0.58;
  const style = { transform: `translate(${x}px, ${y + below}px)` };
  return h("g.caption", { key: idOf({ team, number }), class: { held: marks.held }, style }, writing(text));
}

/** For a screen that only watches. The options are a `Pitch`'s. */
export function boardPitch(board, options = {}) {
  const pitch = new Pitch({ columns: board.columns, rows: board.rows, ...options });
  return drawBoard(pitch, laidOut(pitch, board.tokens));
}

export function whereabouts(each) {
  return `on ${squareName(each)}${each.has_ball ? " with the ball" : ""}`;
}

function inWords(tokens) {
  const squad = (team) =>
    tokens.filter((each) => each.team === team).map((each) => `${each.number} ${whereabouts(each)}`).join(", ");
  return `The pitch. Red: ${squad("red")}. Blue: ${squad("blue")}.`;
}
