// The pitch on the big screen, and the moments that are shown across it.

import { boardPitch } from "./board/pitch.js";
import { h } from "../dom.js";
import { die, icon } from "../parts.js";
import { Pitch } from "../pitch.js";
import { yellowLine } from "./scheme.js";
import { TEAMS, titled } from "./scorebug.js";

const PLAYERS_SHOWN = 3;

export function stage(view) {
  return h("section.stage", { "aria-label": "Pitch" }, pitchFor(view), moment(view));
}

function pitchFor(view) {
  const { columns, rows, board, check } = view;
  if (board) return boardPitch(board);
  if (check?.spots.length) {
    const pitch = new Pitch({ columns, rows, labelsFor: check.team });
    const label = `The squares to check: ${check.spots.map(({ name, square }) => `${name} on ${square}`).join(", ")}`;
    return pitch.draw(
      { class: "checking", role: "img", "aria-label": label },
      yellowLine(pitch, check.team, check.spots, "square"),
    );
  }
  // A microphone cannot see the board, so these are the passes heard, and not places.
  return [
    new Pitch({ columns, rows }).draw({ class: "unseen", "aria-hidden": true }),
    !hasMoment(view) &&
      h(
        "div.moves",
        TEAMS.map((team) => move(team, view.teams[team])),
      ),
  ];
}

function move(team, { passes, passed, on_the_move: moving }) {
  const players = ["Goalie", ...passed].map((name, index) => ({
    name,
    key: index && passes - passed.length + index,
    state: index === passed.length ? "has the ball" : "passed",
  }));
  if (moving) players.push({ name: moving, key: passes + 1, state: "on the move" });
  const player = ({ name, key, state }) =>
    h(
      "li",
      { key: `${key} ${name}`, class: state.replaceAll(" ", "-") },
      h(
        "span.marker",
        icon({ passed: "check", "has the ball": "ball", "on the move": "run" }[state]),
      ),
      h("span.name", h("b", name)),
      h("span.state", state),
    );
  return h(
    `ol.move.${team}`,
    { "aria-label": `${titled(team)}'s move, as heard` },
    players.slice(-PLAYERS_SHOWN).map(player),
  );
}

function hasMoment({ phase, headline }) {
  return headline && !["play", "verifying"].includes(phase);
}

// The ruling beside it says the same in words.
function moment(view) {
  if (!hasMoment(view)) return null;
  const { number, kind, title, team, roll, needed } = view.headline;
  const sign = { paused: "pause", overruled: "undo", no_shot: "cross", replay: "play" }[kind] ?? "whistle";
  return h(
    "div.moment",
    { key: number, class: `${kind.replace("_", "-")} ${team ?? ""}`, "aria-hidden": true },
    roll
      ? h("div", die(roll), h("p.needed", `Needed ${needed}`))
      : kind === "foul" || kind === "exonerated"
        ? h("span.booking")
        : icon(sign),
    h(
      "div.words",
      h("p.word", title, kind === "goal" && "!"),
      team && h("p.for", view.teams[team].nation),
    ),
    view.countdown && h("p.countdown", { key: view.countdown }, view.countdown),
  );
}
