// Every game that has been played, each one's report, and the league table of the coaches.

import { titleOf } from "./bar.js";
import { announce, h } from "./dom.js";
import { button, dialog, icon, panel } from "./parts.js";

/**
 * @typedef {{ game: string, journal: string, when: string, status: string, label: string,
 *   people?: string, part?: number, parts?: number, last_ruling?: string, problem?: string }} Played
 * @typedef {{ title: string, columns: string[], rows: (string | number)[][] }} Section
 */

const SAVED = "saved";
const AT_A_TIME = 40;
const LEAGUE = {
  P: "played",
  W: "won",
  D: "drawn",
  L: "lost",
  For: "scored",
  Against: "conceded",
  Fouls: "fouls",
  Pts: "points",
};
/** @type {Record<string, string>} */
const CHIPS = { unfinished: "Unfinished", in_use: "In play", unreadable: "Cannot be read" };
const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {string} when */
export function dated(when) {
  return WHEN.format(new Date(when));
}

/** @param {any} table */
export async function openPlayed(table) {
  const listing = await table.attempt(table.ask(SAVED));
  if (listing) change(table, { listing, search: "", most: AT_A_TIME });
}

/**
 * @param {any} table
 * @param {object} changes
 */
function change(table, changes) {
  Object.assign(table.local, changes);
  table.redraw();
}

/** @param {any} table */
export function playedPage(table) {
  const { listing, opened, isDeleting } = table.local;
  return [
    h(
      "div.spread",
      h("h2.title", "Games played"),
      button([icon("undo"), "Back"], () => change(table, { listing: null })),
    ),
    h("div.archive.fill", games(table), league(listing.league)),
    opened && (isDeleting ? deleteDialog(opened, table) : reportDialog(opened, table)),
  ];
}

/** @param {any} table */
function games(table) {
  const { search, most } = table.local;
  /** @type {Played[]} */
  const played = table.local.listing.played;
  if (!played.length) return panel("Games", h("p.muted", "Each game that you play is kept here."));
  const words = plain(search).split(" ");
  const found = played.filter((each) => {
    const text = plain(cells(each, table).join(" "));
    return words.every((word) => text.includes(word));
  });
  const searchBox = h("input", {
    type: "search",
    "aria-label": "Find a game",
    placeholder: "Find a name, a nation or a month",
    value: search,
    /** @param {{ target: HTMLInputElement }} event */
    oninput: (event) => change(table, { search: event.target.value }),
  });
  const more = () => change(table, { most: most + AT_A_TIME });
  return panel(
    "Games",
    searchBox,
    h(
      "ul.played-games.scroll",
      found.slice(0, most).map((each) => row(each, table)),
      found.length > most && h("li", button(`Show older games (${found.length - most})`, more)),
      !found.length && h("li.muted", "No game has those words."),
    ),
  );
}

/** @param {string} text */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * @param {Played} played
 * @param {any} table
 */
function cells({ game, label, people, when, status }, table) {
  return [label, people ?? "", titleOf(game, table.state), dated(when), CHIPS[status] ?? ""];
}

/**
 * @param {Played} played
 * @param {any} table
 */
function row(played, table) {
  const [label, people, title, when, chip] = cells(played, table);
  const content = [
    h("span.what", h("b", label), " ", people && h("span.people", people)),
    " ",
    chip && h("span.chip", { class: played.problem ? "bad" : "warn" }, chip),
    " ",
    h("span.hint.when", h("span", title), " ", h("span", when)),
  ];
  const key = `${played.game} ${played.journal} ${played.part}`;
  return h(
    "li",
    { key },
    button(content, () => open(played, table)),
  );
}

/**
 * @param {Played} played
 * @param {any} table
 */
async function open(played, table) {
  const { game, journal, part, problem } = played;
  const report = { game, journal, part };
  /** @param {Error} error */
  const failed = (error) => ({ sections: [], problem: error.message });
  // One whose report cannot be read must still open, so that it can be deleted.
  const shown = problem
    ? { sections: [] }
    : await table.ask(SAVED, { report }).then((/** @type {Section[]} */ sections) => ({ sections }), failed);
  change(table, { opened: { ...played, ...shown }, isDeleting: false });
}

/**
 * @param {Played & { sections: Section[] }} played
 * @param {any} table
 */
function reportDialog(played, table) {
  const { game, journal, status, problem, sections, last_ruling } = played;
  const [label, people, title, when] = cells(played, table);
  const resume = () => table.attempt(table.resume(game, journal));
  const overrule = async () => {
    await table.resume(game, journal);
    // Once the tap is over, an action is meant for the game that is now on the screen.
    await new Promise((done) => setTimeout(done));
    await table.act({ say: "overrule" });
  };
  /** @type {any[]} */
  const [primary, danger] = [{ kind: "primary" }, { kind: "danger" }];
  return dialog(
    label,
    () => change(table, { opened: null }),
    h(
      "div.spread",
      h("p.muted", [people, title, when].filter(Boolean).join(" · ")),
      h(
        "div.row",
        status === "unfinished" && button([icon("play"), "Resume"], resume, primary),
        last_ruling &&
          button([icon("undo"), `Overrule ${last_ruling}`], () => table.attempt(overrule())),
        button("Delete…", () => change(table, { isDeleting: true }), danger),
      ),
    ),
    problem && h("p.notice.bad", icon("warning"), problem),
    sections.length > 0 && h("div.game-report", sections.map(section)),
  );
}

/** @param {Section} shown */
function section({ title, columns, rows }) {
  const isFigures = columns.map((_, index) => /^[+-]?\d+$/.test(String(rows[0]?.[index])));
  /** @type {(tag: string, props?: object) => (cell: string | number, index: number) => unknown} */
  const cell = (tag, props) => (text, index) =>
    h(tag, { ...props, class: { number: isFigures[index] } }, String(text));
  const line = (/** @type {(string | number)[]} */ [first, ...rest]) =>
    h(
      "tr",
      h("th", { scope: "row" }, first),
      rest.map((text, index) => cell("td")(text, index + 1)),
    );
  return panel(
    title,
    h(
      "div.scroll",
      { tabindex: 0 },
      h(
        "table.standings",
        h("thead", h("tr", columns.map(cell("th", { scope: "col" })))),
        h("tbody", rows.map(line)),
      ),
    ),
  );
}

/**
 * @param {Played} played
 * @param {any} table
 */
function deleteDialog(played, table) {
  const { game, journal, label, parts = 1 } = played;
  const keep = () => change(table, { isDeleting: false });
  const remove = async () => {
    const listing = await table.attempt(table.ask(SAVED, { delete: { game, journal } }));
    if (!listing) return;
    change(table, { listing, opened: null });
    announce(`Deleted ${label}.`);
  };
  /** @type {any[]} */
  const [primary, danger] = [{ kind: "primary" }, { kind: "danger" }];
  return dialog(
    parts > 1 ? `Delete ${parts} games?` : "Delete this game?",
    keep,
    h("p.narrow", h("b", label), `, ${dated(played.when)}.`),
    parts > 1 && h("p", "A match and its rematches are kept together, so they will all go."),
    h("p", "This cannot be undone."),
    h("div.spread", button("Keep", keep, primary), button("Delete for good", remove, danger)),
  );
}

/** @param {Record<string, string | number>[]} standings */
function league(standings) {
  if (!standings.length) {
    const how = "Name the people when you set up a match. Each coach's results then count here.";
    return panel("League table", h("p.muted", how));
  }
  const rows = standings.map((each) => [
    `${each.position}. ${each.coach}`,
    ...Object.values(LEAGUE).map((name) => each[name]),
  ]);
  return section({ title: "League table", columns: ["Coach", ...Object.keys(LEAGUE)], rows });
}
