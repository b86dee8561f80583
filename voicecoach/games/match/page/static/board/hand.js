// The players' Team card. Its rows are the tokens for a keyboard or a screen reader.

import { h } from "../../dom.js";
import { button, icon, select } from "../../parts.js";
import { squareName, whereabouts } from "./pitch.js";

const WAYS = { Left: [-1, 0], Up: [0, -1], Down: [0, 1], Right: [1, 0] };

export function hand({ team, nation, shirts }, mover, advice) {
  const showHolders = new Set(shirts.map(({ holder }) => holder).filter(Boolean)).size > 1;
  const tokenOf = ({ number }) => mover.tokens.find((each) => each.team === team && each.number === number);
  const steer = (event) => {
    const number = event.target.closest("[data-number]")?.dataset.number;
    const token = number ? tokenOf({ number: Number(number) }) : mover.picked(team);
    const way = WAYS[event.key.replace("Arrow", "")];
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select")) return;
    if (way && token) mover.step(token, way);
    else if (/^\d$/.test(event.key)) event.currentTarget.querySelector(`[data-number="${event.key}"]`)?.focus();
    else return;
    event.preventDefault();
  };
  return h(
    `section.board-hand.${team}`,
    { key: team, "aria-label": `${nation}, in ${team}`, onkeydown: steer },
    h("h2", nation),
    h("ul", shirts.map((each) => h("li", { key: each.number }, shirt(each, tokenOf(each), mover, showHolders)))),
    mover.picked(team) ? pad(mover.picked(team), mover) : h("p.advice", advice),
  );
}

function shirt({ number, name, holder }, token, mover, showHolder) {
  const label = [
    h("b.squad-number", number),
    " ",
    h("span.name", name, showHolder && holder && [" ", h("small", holder)]),
    h("span.visually-hidden", `, ${whereabouts(token)}`),
    token.has_ball && icon("ball"),
  ];
  return button(label, () => mover.pick(token), { "data-number": number, "aria-pressed": token.marks.picked });
}

// Every move can be made with plain buttons, since a phone's screen reader has no arrow keys.
function pad(token, mover) {
  const { team, number } = token;
  const arrow = ([name, way]) =>
    button(
      h("svg.icon", { viewBox: "-12 -12 24 24", "aria-hidden": true }, arrowPath(way)),
      () => mover.step(token, way),
      { key: name, enabled: token.isFree, "aria-label": `${name}, ${heading(mover.pitch, team, way)}` },
    );
  return h(
    "div.pad",
    { role: "group", "aria-label": `Move ${team} ${number}` },
    Object.entries(WAYS).map(arrow),
    squares(token, mover),
  );
}

function arrowPath([right, down]) {
  const transform = `rotate(${(Math.atan2(down, right) * 180) / Math.PI})`;
  return h("path", { d: "M-8 0H8M1-7l7 7-7 7", transform });
}

function heading(pitch, team, [right, down]) {
  const { x, y } = pitch.point(2, 2, team);
  const { column, row } = pitch.square({ x: x + right, y: y + down }, team);
  if (row !== 2) return row > 2 ? "towards their goal" : "towards your goal";
  return column < 2 ? "towards column A" : "away from column A";
}

function squares(token, mover) {
  const { columns } = mover.pitch;
  const everySquare = (_, index) => ({ column: Math.floor(index / token.reach) + 1, row: (index % token.reach) + 1 });
  const all = token.isFree ? Array.from({ length: columns * token.reach }, everySquare) : [token];
  const go = (name) => mover.place(token, all.find((square) => squareName(square) === name));
  return select(all.map(squareName).map((name) => [name, name]), squareName(token), go, { "aria-label": "Square" });
}
