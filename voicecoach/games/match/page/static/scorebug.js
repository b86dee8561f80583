// The score, the clock and the ruling of the moment, for every seat.

import { isBigScreen } from "../bar.js";
import { announce, h } from "../dom.js";
import { announceNew } from "../news.js";
import { clock, die } from "../parts.js";

export const TEAMS = ["red", "blue"];
export const titled = (text) => text[0].toUpperCase() + text.slice(1);

const CALLS = ["NAME", "PASS"];
const LONG_TEXT = 100;

/** `under(team)` is drawn beneath that team's name. */
export function scorebug(view, under = () => null) {
  const side = (team) => {
    const { nation, goals, coach } = view.teams[team];
    return h(
      `div.side.${team}`,
      h(
        "div.who",
        h("p.nation", { style: { "--letters": nation.length } }, nation),
        h(
          "div.under",
          h("p", h("span.kit"), titled(team), coach && h("span.coach", ` · ${coach}`)),
          under(team),
        ),
      ),
      h(
        "p.goals",
        h("span", { key: goals }, goals),
        h("span.visually-hidden", goals === 1 ? " goal" : " goals"),
      ),
    );
  };
  return h(
    "section.scorebug",
    { "aria-label": "Score" },
    TEAMS.map(side),
    h(
      "div.time",
      { class: { live: view.phase === "play" } },
      h("p", { role: "timer", "aria-label": "Time played" }, clock(view.clock)),
      h("p.period", view.result ? "Full time" : view.period),
    ),
  );
}

/** With a `check`, it gives all that the table needs to verify the shot. */
export function headline(view, check = null) {
  if (!view.headline) return null;
  const { number, kind, title, text, team, tone, roll } = view.headline;
  return h(
    "div.headline",
    { key: number, class: [team, tone].filter(Boolean).join(" ") },
    h(
      "p.what",
      kind === "foul" && h("span.booking"),
      title,
      team && h("span.whose", h("span.kit"), team),
    ),
    check
      ? findings(check)
      : h(
          "p.why",
          { class: { long: text.length > LONG_TEXT } },
          roll && die(roll),
          h("span", text),
        ),
  );
}

function findings({ text, spots }) {
  const spot = ({ name, square }) => h("li", h("span.tag", square), " ", name);
  return h("div.findings", h("p", text), spots.length > 0 && h("ol.spots", spots.map(spot)));
}

/** A phone's owner made or heard the calls, and its speech could reach a microphone. */
export function announceFeed(view, table) {
  const isNews = ({ label }) => isBigScreen(table.state) || !CALLS.includes(label);
  const entries = [...view.feed.filter(isNews), ...(view.answer ? [view.answer] : [])];
  announceNew(
    table,
    entries.sort((a, b) => a.number - b.number),
  );

  const { check } = view;
  const toCheck =
    check &&
    [
      check.text,
      ...check.spots.map(({ name, square }) => `${name} on ${square}.`),
      view.prompt,
    ].join(" ");
  const isNew = table.local.checked === null && toCheck;
  if (isNew && (isBigScreen(table.state) || (view.team && view.team !== check.team)))
    announce(toCheck);
  table.local.checked = toCheck;
}
