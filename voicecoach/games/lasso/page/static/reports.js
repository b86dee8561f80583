// With the box: telling the host how a round went, and putting a report right.

import { h } from "../dom.js";
import { button, choice, panel } from "../parts.js";
import { capitalised, say } from "../talk.js";

const COUNTED = [
  ["score", "Score"],
  ["bonus", "Bonus"],
  ["roll", "Roll"],
  ["morale", "Gain"],
  ["morale minus", "Loss"],
];
const PLAIN = ["red one", "sixth tile", "cards left"];
// Each number keeps its place on the pad.
const NUMBERS = { roll: [1, 2, 3, 4, 5, 6, 7, 8, 9, 0], other: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] };

export function reports({ game, verbs }, table) {
  const { local } = table;
  const list = JSON.stringify([game.round, game.reports]);
  if (local.wrong?.list !== list) local.wrong = null;
  const { wrong } = local;
  const isRolling = game.rolls_owed > 0 && !wrong;
  const kind = isRolling ? "roll" : (wrong?.kind ?? local.report ?? "score");
  const choose = (report) => table.redraw(wrong ? (wrong.kind = report) : (local.report = report));
  const [, name] = COUNTED.find(([words]) => words === kind);
  const correct = (words) => {
    table.send({ say: words, report: wrong.index });
    table.redraw((local.wrong = null));
  };
  const tell = (label, words, props) =>
    wrong ? button(label, () => correct(`change ${wrong.words} to ${words}`), props) : say(table, label, words, props);
  const told = (words, index) => {
    const isPicked = wrong?.index === index;
    const pick = () => table.redraw((local.wrong = isPicked ? null : { list, index, words, kind: kindOf(words)?.[0] }));
    const onmount = (element) => element.parentElement.scrollTo(element.offsetLeft, element.offsetTop);
    return h("li", { key: index, onmount }, button(labelOf(words), pick, { "aria-pressed": isPicked }));
  };
  return panel(
    wrong ? `Change “${labelOf(wrong.words)}” to` : "How did the round go?",
    { class: "lasso-reports" },
    h(
      "div.spread",
      isRolling
        ? h("p.rolling", `Roll ${game.reports.at(-1) === "red one" ? "again" : "the die"}. What does it show?`)
        : choice("Report", "report", COUNTED, kind, choose),
      h(
        "div.row",
        PLAIN.map((verb) => tell(capitalised(verb), verb, { key: verb, enabled: verbs.includes(verb) })),
      ),
    ),
    h(
      "div.number-pad",
      (NUMBERS[kind] ?? NUMBERS.other).map((number) =>
        tell(number, `${kind} ${number}`, { key: number, "aria-label": `${name} ${number}`, "data-tap": `pad ${number}` }),
      ),
    ),
    h(
      "div.reported",
      game.reports.length
        ? h("ol", { "aria-label": "Reports" }, game.reports.map(told))
        : h("p.muted.fill", "Each report is listed here. Press one to change it."),
      button("Remove", () => correct(`cancel ${wrong.words}`), { kind: "danger", enabled: Boolean(wrong) }),
    ),
  );
}

function kindOf(words) {
  return COUNTED.findLast(([kind]) => words.startsWith(`${kind} `));
}

function labelOf(words) {
  const kind = kindOf(words);
  return kind ? words.replace(...kind) : capitalised(words);
}
