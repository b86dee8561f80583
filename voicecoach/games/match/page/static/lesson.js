// A practice attack for a table that has never played. It is this page's own, and knows nothing of
// the match: its names and its scheme are on no card.

import { announce, h } from "../dom.js";
import { recalled, remember } from "../memory.js";
import { button, die, icon } from "../parts.js";
import { Pitch, ball, token } from "../pitch.js";
import { yellowLine } from "./scheme.js";

/**
 * What a coach might do. One with a `foul` is explained, and any other leads to the next step.
 * @typedef {{ label: string, foul?: string }} Choice
 * `moves` has the column and row of each token that has moved since the last step.
 * @typedef {{ title: string, text: string, choices: Choice[], moves?: Record<number, number[]>,
 *   ball?: number, roll?: number }} Step
 */

const TAUGHT = "taught";
/** @type {Record<number, number[]>} */
const LINE_UP = { 1: [4, 1], 2: [2, 2], 3: [6, 2], 4: [4, 3], 5: [1, 4], 6: [7, 4], 7: [6, 5] };
const SCHEME = [
  { number: 4, square: "B6", column: 2, row: 6 },
  { number: 7, square: "E9", column: 5, row: 9 },
];
const IN_THE_NET = [4, 10.6];

/** @type {Step[]} */
const STEPS = [
  {
    title: "New to the game?",
    text: "Both teams race for goals at once. Each coach shouts their tokens into position, and then shoots. Try it: you are red's coach.",
    choices: [{ label: "Try an attack" }],
  },
  {
    title: "The Scheme card",
    text: "Only the coach sees it. This one wants tokens 4 and 7 on the yellow line. Your players move them, and you may not.",
    choices: [{ label: "Got it" }],
  },
  {
    title: "Call a name",
    text: "Your Team card says that 4 is Captain Kazoo. What do you shout?",
    choices: [
      { label: "“Number four!”", foul: "No shirt numbers." },
      { label: "“Captain Kazoo!”" },
    ],
  },
  {
    title: "Steer",
    text: "Your player finds the name and runs off, the wrong way. Now what?",
    moves: { 4: [4, 6] },
    choices: [{ label: "Wave: “This way!”" }, { label: "“Go left!”", foul: "No directions." }],
  },
  {
    title: "Pass",
    text: "It is on its square. One word sends it the ball.",
    moves: { 4: [2, 6] },
    choices: [{ label: "“PASS!”" }],
  },
  {
    title: "The next token",
    text: "7 is Professor Bobbin. Call, and wave again.",
    ball: 4,
    choices: [{ label: "“Striker!”", foul: "No roles." }, { label: "“Professor Bobbin!”" }],
  },
  {
    title: "Shoot",
    text: "That is the last token of the scheme, so don't pass.",
    moves: { 7: [5, 9] },
    choices: [{ label: "“SHOOT!”" }],
  },
  {
    title: "The die",
    text: "Both teams stop, and the other coach checks your scheme. Then roll higher than the goals that you have. A 1 never scores, and a 6 always does.",
    ball: 7,
    choices: [{ label: "Roll" }],
  },
  {
    title: "Goal!",
    text: "Just mind the fouls. A number, a role, a direction or a real name costs a coach the scheme. So does pointing at a token.",
    roll: 4,
    choices: [{ label: "We are ready" }],
  },
];

/** On this device's first night, and after that when it is asked for.
 * @param {any} table */
export function isTeaching(table) {
  return Boolean(table.local.lesson ?? (table.state.seat === "host" && !recalled(TAUGHT)));
}

/** @param {any} table */
export function lessonButton(table) {
  /** @type {any} */
  const props = { kind: "quiet learn" };
  return button([icon("ball"), "Learn it in a minute"], () => show(table, { step: 0 }), props);
}

/**
 * @param {any} table
 * @param {{ step: number, foul?: string } | false} lesson
 */
function show(table, lesson) {
  if (lesson) announce(lesson.foul ?? `${STEPS[lesson.step].title} ${STEPS[lesson.step].text}`);
  else remember(TAUGHT, true);
  table.local.lesson = lesson;
  table.redraw();
}

/** A table that kicks off has learned it some other way.
 * @param {any} table */
function untilKickOff(table) {
  const stop = table.onChange((/** @type {any} */ { view }) => {
    if (!view?.has_begun) return;
    stop();
    table.local.lesson = false;
    remember(TAUGHT, true);
  });
}

/** @param {any} table */
export function lesson(table) {
  const { step = 0, foul = null } = table.local.lesson ?? {};
  const { title, text, choices, roll } = STEPS[step];
  /** @param {Choice} choice */
  const choose = (choice) => {
    if (choice.foul) show(table, { step, foul: `Foul! ${choice.foul} That would cost your scheme.` });
    else show(table, step + 1 < STEPS.length && { step: step + 1 });
  };
  /** @type {any[]} */
  const [quiet, primary] = [{ kind: "quiet" }, { kind: choices.length === 1 && "primary" }];
  return h(
    "section.panel.lesson",
    { "aria-label": "Practice attack", onmount: () => untilKickOff(table) },
    h(
      "div.spread",
      h("h2.eyebrow", `Practice attack · ${step + 1} of ${STEPS.length}`),
      button("Skip", () => show(table, false), quiet),
    ),
    h("div.practice", pitch(step), roll && die(roll)),
    h(
      "div.teaching",
      h("h3", title),
      h("p", text),
      foul && h("p.notice.warn", { key: foul }, icon("whistle"), foul),
    ),
    h(
      "div.answers",
      choices.map((choice) => button(choice.label, () => choose(choice), primary)),
    ),
  );
}

/** @param {number} step */
function pitch(step) {
  const board = new Pitch();
  const sofar = STEPS.slice(0, step + 1);
  /** @type {Record<number, number[]>} */
  const squares = Object.assign({}, LINE_UP, ...sofar.map(({ moves }) => moves));
  const holder = sofar.reduce((last, each) => each.ball ?? last, 1);
  const [column, row] = squares[holder];
  const [across, along] = STEPS[step].roll ? IN_THE_NET : [column + 0.35, row + 0.4];
  return board.draw(
    { role: "img", "aria-label": "The practice pitch" },
    step > 0 && h("g.wanted", yellowLine(board, "red", SCHEME, "number")),
    Object.entries(squares).map(([number, [x, y]]) => token("red", number, board.point(x, y))),
    ball("red", board.point(across, along)),
  );
}
