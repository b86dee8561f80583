// A Scheme card, drawn as its coach sees the board, and in words.

import { h } from "../dom.js";
import { recalled, remember } from "../memory.js";
import { button, icon } from "../parts.js";
import { Pitch, token } from "../pitch.js";

// Where the team's own goal is, for a coach at each edge of the board. The rulebook's is first.
const OWN_GOAL = {
  "far-goal": "top",
  "right-wing": "left",
  "own-goal": "bottom",
  "left-wing": "right",
};
const EDGES = Object.keys(OWN_GOAL);
const OPPOSITE = { top: "bottom", bottom: "top", left: "right", right: "left" };
const ATTACKING = {
  top: "towards you",
  bottom: "away from you",
  left: "to your right",
  right: "to your left",
};

function chosenEdge() {
  return EDGES.find((each) => each === recalled("edge")) ?? EDGES[0];
}

/** A `Pitch`'s options, for the board as this team's coach sees it. */
export function asSeenBy(team) {
  const goal = OWN_GOAL[chosenEdge()];
  return { redGoal: team === "red" ? goal : OPPOSITE[goal], labelsFor: team };
}

/** With `say`, tapping a player calls them. */
export function schemeCard({ team, scheme, columns, rows }, table, say = null) {
  const edge = chosenEdge();
  const pitch = new Pitch({ columns, rows, ...asSeenBy(team) });
  const turn = () => {
    remember("edge", EDGES[(EDGES.indexOf(edge) + 1) % EDGES.length]);
    table.redraw();
  };
  const { inWords = false } = table.local;
  const spellOut = () => {
    table.local.inWords = !inWords;
    table.redraw();
  };
  const step = ({ number, name, square }, index) => {
    const shoots = index === scheme.places.length - 1 && h("b.shoots", " shoots");
    const content = [
      h("span.squad-number", number),
      h("span", h("b", name), " ", h("span.square", square, shoots)),
    ];
    return h("li", say ? button(content, say(name)) : content);
  };
  return h(
    `div.scheme.${team}`,
    { class: { wide: pitch.width > pitch.height } },
    pitch.draw(
      { role: "img", "aria-label": "The scheme on the pitch" },
      yellowLine(pitch, team, scheme.places, "number"),
    ),
    h("ol.steps", { "aria-label": "In order" }, scheme.places.map(step)),
    h(
      "p.bearing",
      h("span.hint", `Attacking ${ATTACKING[OWN_GOAL[edge]]}`),
      button([icon("turn"), "Turn"], turn, { kind: "quiet" }),
      button("In words", spellOut, { kind: "quiet", "aria-expanded": inWords }),
    ),
    inWords &&
      h(
        "ul.words",
        scheme.words[edge].map((sentence) => h("li", sentence)),
      ),
  );
}

/** Tokens on `places`, each showing its `label`, joined in order. A ring marks the shooter. */
export function yellowLine(pitch, team, places, label) {
  const points = places.map(({ column, row }) => pitch.point(column, row, team));
  const arrow = (to, index) => {
    const from = points[index];
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const transform = `translate(${(from.x + to.x) / 2} ${(from.y + to.y) / 2}) rotate(${degrees})`;
    return h("path.arrow", { d: "M.17 0l-.3.19v-.38z", transform });
  };
  return [
    h("polyline.yellow-line", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
    points.slice(1).map(arrow),
    h("circle.shooter", { cx: points.at(-1).x, cy: points.at(-1).y, r: 0.62 }),
    places.map((place, index) =>
      token(team, place[label], points[index], { key: `${place.square} ${pitch.redGoal}` }),
    ),
  ];
}
