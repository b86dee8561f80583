// The league table, and a turn's matches.

import { h } from "../dom.js";
import { icon } from "../parts.js";

const ON_A_PHONE = ["P", "GD", "Pts"];

/** `own` is the team to pick out, on its owner's phone. */
export function leagueTable({ table: rows, columns }, own) {
  const shorts = Object.keys(columns);
  const kind = (short) => ({ number: true, detail: !ON_A_PHONE.includes(short), points: short === "Pts" });
  const heading = (short) =>
    h("th", { scope: "col", class: kind(short) }, h("span", { "aria-hidden": true }, short), hidden(columns[short]));
  const row = ({ team, position, figures, climbed, is_injured, owner }) =>
    h(
      "tr",
      { key: team, class: { highlight: team === own || Boolean(owner) } },
      h("td.position", figures[0] === "0" ? "–" : position, movement(climbed)),
      h(
        "th",
        { scope: "row" },
        club(team),
        is_injured && h("span.injured", { role: "img", "aria-label": " has an injury" }, "✚"),
        owner && [" ", h("span.owner", owner)],
      ),
      figures.map((figure, index) => h("td", { class: kind(shorts[index]) }, figure)),
    );
  return h(
    "table.standings.league",
    h("caption.visually-hidden", "League table"),
    h(
      "thead",
      h("tr", h("th", { scope: "col" }, hidden("Position")), h("th", { scope: "col" }, "Team"), shorts.map(heading)),
    ),
    h("tbody", rows.map(row)),
  );
}

/** A big screen sets a long name smaller, so that it makes no row taller. */
function club(name) {
  return h("span.club", { style: { "--letters": name.length } }, name);
}

function movement(climbed) {
  if (!climbed) return null;
  const [tone, mark, way] = climbed > 0 ? ["good", "▲", "up"] : ["bad", "▼", "down"];
  return h(`span.movement.${tone}`, { role: "img", "aria-label": ` ${way} ${Math.abs(climbed)}` }, mark);
}

export function matches(sets, withStories = false) {
  const match = ({ home, away, score, is_live, story }) =>
    h(
      "li",
      { key: home, class: { live: is_live } },
      h(
        "p.scoreline",
        club(home),
        " ",
        h("b", { key: String(score), class: { played: Boolean(score) } }, score ? score.join(" – ") : "v"),
        " ",
        club(away),
      ),
      withStories && story.length > 0 && h("p.hint", story.join(" ")),
    );
  return sets.map(({ number, matches }) =>
    h("div.matches", { key: number }, h("h3.eyebrow", `Set ${number}`), h("ul", matches.map(match))),
  );
}

export function winner(verdict) {
  return h("p.banner.champion", icon("trophy"), verdict);
}

function hidden(text) {
  return h("span.visually-hidden", text);
}
