// Full time: the winner, and how each coach did.

import { h } from "../dom.js";
import { icon } from "../parts.js";
import { TEAMS, titled } from "./scorebug.js";

const COUNTS = {
  Shots: (report) => report.shots,
  Passes: (report) => report.passes,
  "Names called": (report) => report.names_called,
  "Half names": (report) => report.half_names,
  Fouls: (report) => Object.values(report.fouls).reduce((sum, count) => sum + count, 0),
  "Penalties conceded": (report) => report.penalties_conceded,
};

export function result(view) {
  const { winner, reports } = view.result;
  const row = ([label, count]) => {
    const most = Math.max(...TEAMS.map((team) => count(reports[team])), 1);
    const cell = (team) =>
      h(
        `td.${team}`,
        { style: { "--share": count(reports[team]) / most } },
        h("span", count(reports[team])),
      );
    return h("tr", cell("red"), h("th", { scope: "row" }, label), cell("blue"));
  };
  const heading = (text) => h("th", { scope: "col" }, text);
  return h(
    "section.result",
    { class: winner, "aria-label": "Full time" },
    h(
      "h2",
      icon(winner ? "trophy" : "whistle"),
      h("span", winner ? `${view.teams[winner].nation} win!` : "A draw"),
    ),
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          heading(titled("red")),
          heading(h("span.visually-hidden", "Count")),
          heading(titled("blue")),
        ),
      ),
      h("tbody", Object.entries(COUNTS).map(row)),
    ),
  );
}
