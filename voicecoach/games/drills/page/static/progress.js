// A coach's record, with a chart of each day's accuracy and reaction time.

import { h } from "../dom.js";
import { meter } from "../parts.js";
import { capitalised } from "../talk.js";

const [WIDTH, HEIGHT, TOP, BOTTOM] = [420, 130, 20, 34];
const FEWEST_COLUMNS = 7;

const percent = (share) => Math.round(share * 100);
const accuracy = ({ correct, attempts }) => correct / attempts;
const dateOf = (day, form) => new Date(`${day}T12:00`).toLocaleDateString("en-GB", form);

export function progress({ progress: coach, standing, facts }, controls) {
  const { trend, names, practise } = coach;
  const timed = trend.filter(({ seconds }) => seconds !== null);
  const slowest = Math.max(...timed.map(({ seconds }) => seconds));
  return h(
    "section.panel.progress.scroll",
    { "aria-label": `Progress of ${coach.profile}`, tabindex: 0 },
    h("div.spread", h("h3", standing), controls),
    h("p.muted", facts.join(" ")),
    h(
      "p",
      h("span.eyebrow", "Practise next "),
      practise.map(({ drill, reason }) => [h("b", capitalised(drill), ": "), reason, " "]),
    ),
    trend.length > 0 &&
      h(
        "div.columns",
        chart("Per cent right, by day", trend, accuracy, 1, percent, "good"),
        timed.length > 0 &&
          chart(
            "Reaction in seconds, by day",
            timed,
            ({ seconds }) => seconds,
            slowest,
            (seconds) => seconds.toFixed(1),
            "warn",
          ),
      ),
    names.length > 0 && nameTable(names),
  );
}

function chart(title, days, valueOf, most, format, tone) {
  const step = WIDTH / Math.max(days.length, FEWEST_COLUMNS);
  const left = (WIDTH - step * days.length) / 2;
  const floor = HEIGHT - BOTTOM;
  const bar = (entry, index) => {
    const [x, height] = [left + (index + 0.5) * step, Math.max((valueOf(entry) / (most || 1)) * (floor - TOP), 1)];
    return [
      h("rect", { x: x - step * 0.36, y: floor - height, width: step * 0.72, height, rx: 2 }),
      h("text", { x, y: floor - height - 5 }, format(valueOf(entry))),
      h("text.day", { x, y: floor + 15 }, dateOf(entry.day, { day: "numeric" })),
      h("text.day", { x, y: floor + 29 }, dateOf(entry.day, { month: "short" })),
    ];
  };
  const words = days.map(
    (entry) => `${dateOf(entry.day, { day: "numeric", month: "long" })}: ${format(valueOf(entry))}`,
  );
  return h(
    "figure.chart",
    { class: tone },
    h("figcaption.eyebrow", title),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}. ${words.join(". ")}.` },
      h("path", { d: `M0 ${floor}H${WIDTH}` }),
      h("path.top", { d: `M0 ${TOP}H${WIDTH}` }),
      days.map(bar),
    ),
  );
}

function nameTable(names) {
  const row = (each) =>
    h(
      "tr",
      h("th", { scope: "row" }, each.name, " ", h("span.hint", each.team)),
      h("td", meter(`${each.name} right`, accuracy(each))),
      h("td.number", `${each.correct}/${each.attempts}`),
      h("td.number", each.seconds === null ? "–" : `${each.seconds.toFixed(1)} s`),
    );
  const headings = [
    h("th", { scope: "col" }, "Name"),
    h("th.number", { scope: "col", colspan: 2 }, "Right"),
    h("th.number", { scope: "col" }, "Time"),
  ];
  return h("table.standings", h("thead", h("tr", headings)), h("tbody", names.map(row)));
}
