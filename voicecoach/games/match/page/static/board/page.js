// The board that players touch: a tablet for both teams, or one player's phone.

import { h } from "../../dom.js";
import { headline, scorebug } from "../scorebug.js";
import { Pitch } from "../../pitch.js";
import { hand } from "./hand.js";
import { Mover } from "./mover.js";
import { drawBoard } from "./pitch.js";

const sideways = matchMedia("(orientation: landscape)");

export function page(view, table) {
  const { board } = view;
  const teams = board.hands.map((each) => each.team);
  const pitch = new Pitch({ columns: board.columns, rows: board.rows, redGoal: redGoal(teams), labelsFor: teams });
  const mover = (table.local.mover ??= new Mover(table));
  mover.look(pitch, board);
  sideways.onchange = table.redraw;

  const isShared = teams.length > 1;
  const isHalted = !mover.tokens.some((token) => token.isFree);
  const hands = board.hands.map((each) => hand(each, mover, advice(view, isHalted)));
  const field = h(
    "div.field-of-play",
    { class: { halted: isHalted } },
    drawBoard(pitch, mover.tokens, mover.listeners(), targets(pitch, mover.tokens)),
    view.countdown && h("p.count", { key: view.countdown, "aria-hidden": true }, view.countdown),
  );
  return h(
    "div.board",
    { class: isShared ? "shared" : "own" },
    h("h2.visually-hidden", "The board"),
    h("div.board-news", scorebug(view), board.lining_up ? h("p.line-up", "Line up in your own half") : headline(view)),
    isShared ? [hands[0], field, hands[1]] : [field, hands[0]],
  );
}

// A phone has its own goal nearest. The tablet lies between the teams, as the rulebook's board does.
function redGoal(teams) {
  if (teams.length > 1) return sideways.matches ? "left" : "top";
  const [own, other] = sideways.matches ? ["left", "right"] : ["bottom", "top"];
  return teams[0] === "red" ? own : other;
}

// A finger hides its token, so the square that counts is lit, with its row and column.
function targets(pitch, tokens) {
  const lit = ({ team, number, centre: { x, y } }) =>
    h(
      "g.lit",
      { key: `${team} ${number}` },
      h("path", { d: `M0 ${y - 0.5}h${pitch.width}v1H0zM${x - 0.5} 0h1v${pitch.height}h-1z` }),
      h("rect", { x: x - 0.5, y: y - 0.5, width: 1, height: 1 }),
    );
  return h("g", tokens.filter(({ marks }) => marks.held || marks.picked).map(lit));
}

function advice({ board, phase }, isHalted) {
  if (phase === "full_time") return "The match is over.";
  if (isHalted) return "Tokens stay where they are until the whistle.";
  if (board.lining_up) return "Drag a token, or tap it and then a square.";
  return "Listen for your names. The ball moves by itself.";
}
