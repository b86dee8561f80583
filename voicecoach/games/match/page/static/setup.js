// Setting up a match. It starts from the last match's choices, and the server checks them.

import { h } from "../dom.js";
import { recalled, remember } from "../memory.js";
import { button, choice, dialog, field, icon, panel, select, toggle } from "../parts.js";
import { microphoneChoice } from "./microphones.js";
import { ownCardDialog } from "./own-card.js";
import { TEAMS, titled } from "./scorebug.js";

const FILE = "file";
const TEAM = { nation: "", file: "", side: "senior", people: "", directions: false };
const USUAL = {
  length: "goals",
  goals: "3",
  minutes: "10",
  board: false,
  schemes: "builtin",
  file: "",
  printed: false,
  dice: "builtin",
  yellow_line: false,
  strictness: "normal",
  people: "",
  language: "",
  wake_word: "",
  timers: "",
  seed: "",
};

export function setup(table) {
  const offer = table.asked({ cards_kept: table.local.cardsKept ?? 0 }) ?? table.local.offer;
  if (!offer) return null;
  table.local.offer = offer;
  const form = (table.local.form ??= lastForm(offer));
  const start = (event) => {
    event.preventDefault();
    // The same seed would deal the same match again.
    remember("match", { ...form, seed: "" });
    table.begin(choices(form));
  };
  const open = (name) => {
    table.local.dialog = name;
    table.redraw();
  };
  const { dialog: shown } = table.local;
  return [
    h(
      "form.match-setup.fill",
      { onsubmit: start, novalidate: true },
      h(
        "div.spread",
        h("h2.title", "Set up the match"),
        h(
          "div.row",
          button("More options", () => open("more")),
          h("button.primary.big", icon("whistle"), "Start the match"),
        ),
      ),
      TEAMS.map((team) => teamPanel(team, form[team], offer, table, () => open(team))),
      rulesPanel(form, offer, table),
      strictness(form, table),
      offer.problems.map((problem) => h("p.notice.warn", icon("warning"), problem)),
    ),
    shown === "more" && dialog("More options", () => open(null), moreOptions(form, offer, table)),
    TEAMS.includes(shown) && ownCardDialog(form[shown], table, () => open(null)),
  ];
}

function lastForm(offer) {
  const last = recalled("match", {});
  const form = {
    ...USUAL,
    ...last,
    red: { ...TEAM, ...last.red },
    blue: { ...TEAM, ...last.blue },
  };
  const cards = [FILE, ...offer.nations.map(({ card }) => card)];
  for (const team of TEAMS) if (!cards.includes(form[team].nation)) form[team].nation = "";
  if (form.schemes === "box" && !offer.has_own_deck) form.schemes = USUAL.schemes;
  return form;
}

function choices({ red, blue, length, goals, minutes, file, schemes, ...rest }) {
  const team = ({ nation, file, ...others }) => ({
    ...others,
    nation: nation === FILE ? file : nation,
  });
  return {
    ...rest,
    red: team(red),
    blue: team(blue),
    ...(length === "goals" ? { goals } : { minutes: minutes || USUAL.minutes }),
    schemes: schemes === FILE ? file : schemes,
    printed: rest.printed && schemes !== "",
  };
}

/** Makers of controls that are tied to the fields of `form`. */
function tiedTo(form, table, prefix = "") {
  const set = (name) => (value) => {
    form[name] = value;
    table.redraw();
  };
  return {
    text: (label, name, props = {}, hint = null) =>
      field(
        label,
        h("input", {
          key: name,
          value: form[name],
          oninput: (event) => set(name)(event.target.value),
          autocomplete: "off",
          ...props,
        }),
        hint,
      ),
    one: (label, name, options) => choice(label, prefix + name, options, form[name], set(name)),
    list: (label, name, options) => field(label, select(options, form[name], set(name))),
    flag: (label, name, hint) => toggle(label, form[name], set(name), hint),
  };
}

function teamPanel(team, form, offer, table, typeIn) {
  const { text, one, list, flag } = tiedTo(form, table, team);
  const sides = offer.nations.find(({ card }) => card === form.nation)?.sides ?? [
    "senior",
    "junior",
  ];
  if (!sides.includes(form.side)) [form.side] = sides;
  const nations = offer.nations.map(({ card, nation, is_own }) => [
    card,
    is_own ? `${nation} (your card)` : nation,
  ]);
  return panel(
    `${titled(team)} team`,
    { class: team },
    list("Nation", "nation", [["", "Draw one for me"], ...nations, [FILE, "A card file…"]]),
    form.nation === FILE
      ? text("The card file's path", "file")
      : button([icon("card"), "Type in a card from your box"], typeIn, {
          "aria-haspopup": "dialog",
        }),
    one(
      "Names",
      "side",
      sides.map((side) => [side, titled(side)]),
    ),
    text(
      "People",
      "people",
      { placeholder: "Coach, player, player" },
      "Optional: the coach first, or just how many players. I then deal the Player cards.",
    ),
    flag("The coach may give directions", "directions", "For a player who cannot see gestures."),
  );
}

function rulesPanel(form, offer, table) {
  const { text, one, list } = tiedTo(form, table);
  const decks = [
    ["builtin", "Built in"],
    offer.has_own_deck && ["box", "Those you entered"],
    !form.board && ["", "Drawn from your box"],
    [FILE, "A deck file…"],
  ].filter(Boolean);
  if (form.board && form.schemes === "") form.schemes = USUAL.schemes;
  return panel(
    "The match",
    { class: "rules" },
    h(
      "div.length",
      one("Length", "length", [
        ["goals", "First to"],
        ["minutes", "Two halves"],
      ]),
      form.length === "goals"
        ? text("Goals", "goals", { inputmode: "numeric" })
        : text("Minutes", "minutes", { inputmode: "decimal" }),
    ),
    one("Board", "board", [
      [false, "On the table"],
      [true, "On a screen"],
    ]),
    list("Scheme cards", "schemes", decks),
    form.schemes === FILE && text("The deck file's path", "file"),
    one("Die", "dice", [
      ["builtin", "The referee rolls"],
      ["box", "We roll"],
    ]),
    microphoneChoice(table),
  );
}

function strictness(form, table) {
  return h(
    "div.strictness",
    tiedTo(form, table).one("How strict is the referee?", "strictness", [
      ["lenient", "A slip gets a warning first"],
      ["normal", "A forbidden word costs the scheme"],
      ["strict", "Even half a name costs it"],
    ]),
  );
}

function moreOptions(form, offer, table) {
  const { text, flag } = tiedTo(form, table);
  return h(
    "div.columns.options",
    h(
      "div",
      flag("Yellow line", "yellow_line", "Tokens must be placed in the scheme's order."),
      form.schemes !== "" && flag("Printed Scheme cards", "printed", "I say which card to take."),
    ),
    text("Others in the room", "people", {}, "With commas between. A real name is a foul."),
    text(
      "Language at the table",
      "language",
      { placeholder: offer.language },
      "Such as English, it or pt.",
    ),
    text("Wake word", "wake_word", { placeholder: "referee" }, "It begins each spoken command."),
    text(
      "Longer timers",
      "timers",
      { placeholder: offer.timers, inputmode: "decimal" },
      "2 doubles the countdown and other waits.",
    ),
    text("Seed", "seed", { inputmode: "numeric" }, "The same number repeats the draws and rolls."),
  );
}
