// A player's own phone: their team, their orders and their sheet.

import { announce, h } from "../dom.js";
import { textInput } from "../form.js";
import { announceNew } from "../news.js";
import { choice, field, icon, panel } from "../parts.js";
import { say } from "../talk.js";
import { leagueTable, matches, winner } from "./league.js";
import { orders } from "./orders.js";
import { speaking } from "./speaking.js";

const TABS = [
  ["orders", "Orders"],
  ["sheet", "Sheet"],
  ["league", "League"],
];

export function phone(view, table) {
  const { board, sheet, players, answer, is_reading } = view;
  const { is_ready } = players.find(({ seat }) => seat === table.state.seat);
  const isOpen = board.turn === 0 || (sheet.sets.length > 0 && !is_reading);
  const voice = speaking(table, isOpen && (board.turn ? sheet.example : `My team is ${sheet.team}`));
  announceNew(table, answer);
  if (!board.turn) return h("div.season-phone.stack", naming(sheet, is_ready, table), answered(answer), voice);
  if (!isOpen) return h("div.season-phone.stack", board.verdict ? winner(board.verdict) : onAir(view), league(view));

  // A read-back must be seen, wherever the player was when they spoke.
  const tab = sheet.read_back.length ? "orders" : (table.local.tab ?? "orders");
  return h(
    "div.season-phone.stack",
    h(
      "div.spread",
      h("h2", h("span.eyebrow", "You own "), sheet.team),
      is_ready ? h("span.chip.good", icon("check"), "Ready") : h("span.chip", `Turn ${board.turn} of ${board.turns}`),
    ),
    choice("Show", "tab", TABS, tab, (next) => table.redraw((table.local.tab = next))),
    tab === "orders" && [answered(answer), readBack(sheet, table) || orders(view, is_ready, table), voice],
    tab === "sheet" && privateSheet(sheet),
    tab === "league" && league(view),
  );
}

function naming({ team }, isReady, table) {
  const rename = (event) => {
    event.preventDefault();
    table.send({ team: table.local.team });
    table.local.team = "";
  };
  return [
    h(
      "section.panel.own-team",
      { "aria-label": "Your team" },
      h("h2", "Your secret team"),
      h("p.title", team),
      isReady && h("p.chip.good", icon("check"), "Ready"),
    ),
    say(table, isReady ? "Waiting for the others" : `Keep ${team}`, "done", { kind: "primary big", enabled: !isReady }),
    h(
      "form.stack",
      { onsubmit: rename },
      field(
        "Or name another",
        textInput(table.local.team ?? "", (name) => table.redraw((table.local.team = name)), { required: true }),
        "A made-up name gives its owner away, and so may the club you support.",
      ),
      h("button", "Use this name"),
    ),
  ];
}

function answered(lines) {
  return (
    lines.length > 0 &&
    h(
      "div.notice.whisper",
      lines.map(({ number, text }) => h("p", { key: number }, text)),
    )
  );
}

function readBack({ read_back }, table) {
  if (!read_back.length) return null;
  const words = read_back.join(" ");
  const arrive = (element) => {
    announce(`${words} Is that right?`);
    element.scrollIntoView({ block: "nearest" });
  };
  return panel(
    "Is that right?",
    { class: "read-back", key: words, onmount: arrive },
    read_back.map((line) => h("p", line)),
    h(
      "div.row",
      say(table, [icon("check"), "Yes"], "yes", { kind: "primary big fill" }),
      say(table, [icon("cross"), "No"], "no", { kind: "big fill" }),
    ),
  );
}

function privateSheet({ pools, events, defaults, allocations }) {
  const pool = (name, scores) =>
    h(
      "div",
      h("h3.label", name),
      h("p.pool", scores.length ? scores.map((score) => [h("span", score), " "]) : "None left"),
    );
  const lines = (texts) =>
    h(
      "ul.plain",
      texts.map((text) => h("li", text)),
    );
  return [
    panel("Scores left", pool("Home", pools[0]), pool("Away", pools[1])),
    defaults.length > 0 && panel("Given for you last turn", lines(defaults)),
    panel(
      "Events left",
      events.length
        ? lines(events.map(({ title, effect }) => [h("b", title, ". "), h("span.muted", effect)]))
        : h("p", "None"),
    ),
    panel("Your allocations", lines(allocations)),
  ];
}

function onAir({ caption }) {
  return h("p.banner", caption?.text);
}

function league({ board, sheet, is_reading }) {
  const results = board.results.length > 0 && panel("Results", matches(board.results, !is_reading));
  const standings = panel("Table", leagueTable(board, sheet.team));
  return is_reading
    ? [results, standings]
    : [standings, board.fixtures.length > 0 && panel("Fixtures", matches(board.fixtures)), results];
}
