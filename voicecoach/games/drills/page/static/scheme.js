// The scheme drill's pitch. The coach stands at the top, so "come here" is up.

import { h } from "../dom.js";
import { Pitch, ball, token, writing } from "../pitch.js";

const TURNS = { up: 0, right: 90, down: 180, left: 270 };

export function schemePitch({ board, moves, squares, ball: holder, runner }, names) {
  const pitch = new Pitch({ ...board, redGoal: "bottom", labelsFor: "red" });
  const at = (square) => pitch.point(square.charCodeAt(0) - 64, Number(square.slice(1)));
  const target = ({ number, square }) => {
    const { x, y } = at(square);
    const isNext = runner?.number === number;
    return h(
      "g.drill-target",
      { key: number, class: { next: isNext } },
      h("rect", { x: x - 0.47, y: y - 0.47, width: 0.94, height: 0.94, rx: 0.1 }),
      writing(number, null, { x, y }),
    );
  };
  // The runner is drawn last, so that he is never under a team-mate.
  const numbers = Object.keys(squares)
    .map(Number)
    .sort((a, b) => (a === runner?.number) - (b === runner?.number));
  const player = (number) =>
    token("red", number, at(squares[number]), { key: number, class: { running: number === runner?.number } });
  const beside = ({ x, y }) => ({ x: x + 0.33, y: y + 0.33 });
  const where = numbers.map((number) => `${names[number]} on ${squares[number]}`).join(", ");
  return pitch.draw(
    { role: "img", "aria-label": `The pitch: ${where}. ${names[holder]} has the ball.` },
    h("polyline.drill-line", { points: moves.map(({ square }) => Object.values(at(square))).join(" ") }),
    h("g", moves.map(target)),
    h("g", numbers.map(player)),
    runner && heading(runner, at(squares[runner.number])),
    ball("red", beside(at(squares[holder]))),
  );
}

function heading({ heading, gait, is_puzzled }, { x, y }) {
  if (gait === "daydreaming" || is_puzzled) return writing("?", "daydream", { x: x + 0.45, y: y - 0.45 });
  const transform = `translate(${x}px, ${y}px) rotate(${TURNS[heading]}deg)`;
  return (
    gait === "running" &&
    h("path.drill-heading-mark", { key: heading, d: "M-.24-.5L0-.82.24-.5z", style: { transform } })
  );
}
