// With the box: telling the host how a round went.

import { h } from "../dom.js";
import { choice, panel } from "../parts.js";
import { capitalised, say } from "../talk.js";

const COUNTED = [
  ["score", "Score"],
  ["bonus", "Bonus"],
  ["roll", "Roll"],
  ["morale plus", "Gain"],
  ["morale minus", "Loss"],
];
const PLAIN = ["red one", "sixth tile", "cards left"];
const MOST_ON_A_BUTTON = { roll: 9, other: 12 };

export function reports({ verbs }, table) {
  const kind = table.local.report ?? "score";
  const choose = (report) => table.redraw((table.local.report = report));
  const [, name] = COUNTED.find(([words]) => words === kind);
  const first = kind === "roll" ? 0 : 1;
  const numbers = Array.from(
    { length: (MOST_ON_A_BUTTON[kind] ?? MOST_ON_A_BUTTON.other) + 1 - first },
    (_, index) => first + index,
  );
  return panel(
    "How did the round go?",
    { class: "lasso-reports" },
    h(
      "div.spread",
      choice("Report", "report", COUNTED, kind, choose),
      h(
        "div.row",
        verbs.filter((verb) => PLAIN.includes(verb)).map((verb) => say(table, capitalised(verb), verb, { key: verb })),
      ),
    ),
    h(
      "div.number-pad",
      numbers.map((number) =>
        say(table, number, `${kind} ${number}`, { key: number, "aria-label": `${name} ${number}` }),
      ),
    ),
  );
}
