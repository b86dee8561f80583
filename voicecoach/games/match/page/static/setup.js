// Setting up a match. It starts from the last match's choices, and the server checks them.

import { h } from "../dom.js";
import { recalled, remember } from "../memory.js";
import { button, choice, dialog, field, icon, panel, select, toggle } from "../parts.js";
import { microphoneChoice } from "./microphones.js";
import { blankCard, ownCardDialog } from "./own-card.js";
import { TEAMS, titled } from "./scorebug.js";
import { refreshCards, watchCards, yourCardsDialog } from "./your-cards.js";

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
  const offer = (table.local.offer ??= table.asked());
  if (!offer) return null;
  // All of the draft outlasts a reload: the form, the open dialog and a card that is being typed.
  const draft = (table.local.choices ??= { form: lastForm() });
  const { form, dialog: shown } = draft;
  dropWhatHasGone(form, offer);
  const start = (event) => {
    event.preventDefault();
    const blank = blankFile(form);
    if (blank) return table.attempt(Promise.reject(new Error(blank)));
    // The same seed would deal the same match again.
    remember("match", { ...form, seed: "" });
    table.begin(choices(form));
  };
  const open = (name) => {
    draft.dialog = name;
    table.redraw();
  };
  const correct = (card) => {
    draft.correction = card;
    open("correct");
  };
  return [
    h(
      "form.match-setup.fill",
      { onsubmit: start, novalidate: true, onmount: () => watchCards(table) },
      h(
        "div.spread",
        h("h2.title", "Set up the match"),
        h(
          "div.row",
          button("Your Team cards", () => refreshCards(table).then(() => open("cards"))),
          button("More options", () => open("more")),
          h("button.primary.big", icon("whistle"), "Start the match"),
        ),
      ),
      TEAMS.map((team) => teamPanel(team, form[team], offer, table, open)),
      rulesPanel(form, offer, table),
      strictness(form, table),
      offer.problems.map((problem) => h("p.notice.warn", icon("warning"), problem)),
    ),
    shown === "more" && dialog("More options", () => open(null), moreOptions(form, offer, table)),
    shown === "cards" && yourCardsDialog(table, correct, () => open(null)),
    shown === "correct" && ownCardDialog(draft.correction, table, () => open("cards")),
    TEAMS.includes(shown) &&
      ownCardDialog((draft.card ??= blankCard(form[shown].side)), table, () => open(null), form[shown]),
  ];
}

function lastForm() {
  const last = recalled("match", {});
  return {
    ...USUAL,
    ...last,
    red: { ...TEAM, ...last.red },
    blue: { ...TEAM, ...last.blue },
  };
}

function dropWhatHasGone(form, offer) {
  const cards = [FILE, ...offer.nations.map(({ card }) => card)];
  for (const team of TEAMS) if (!cards.includes(form[team].nation)) form[team].nation = "";
  if (form.schemes === "box" && !offer.has_own_deck) form.schemes = USUAL.schemes;
}

/** The server would take a blank for no choice at all, and play with other cards. */
function blankFile(form) {
  const team = TEAMS.find((each) => form[each].nation === FILE && !form[each].file.trim());
  if (team) return `${titled(team)}'s card file: give its path, or choose a nation.`;
  if (form.schemes === FILE && !form.file.trim())
    return "The deck file: give its path, or choose other Scheme cards.";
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
    list: (label, name, options, props) =>
      field(label, select(options, form[name], set(name), props)),
    flag: (label, name, hint) => toggle(label, form[name], set(name), hint),
  };
}

function teamPanel(team, form, offer, table, open) {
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
  const { warnings = [] } = table.local.cards?.find(({ card }) => card === form.nation) ?? {};
  const opensDialog = { "aria-haspopup": "dialog" };
  return panel(
    `${titled(team)} team`,
    { class: team },
    list("Nation", "nation", [["", "Draw one for me"], ...nations, [FILE, "A card file…"]], {
      // A phone's camera may have kept a card meanwhile.
      onfocus: () => refreshCards(table),
    }),
    form.nation === FILE
      ? text("The card file's path", "file")
      : h(
          "div.card-buttons",
          button([icon("card"), "Type in a card, or scan it"], () => open(team), opensDialog),
          warnings.length > 0 &&
            button([icon("warning"), "Check names"], () => open("cards"), {
              ...opensDialog,
              kind: "warn",
            }),
        ),
    one(
      "Names",
      "side",
      sides.map((side) => [side, titled(side)]),
    ),
    text(
      "People",
      "people",
      { placeholder: "Coach, player, player" },
      "Optional: the coach first, or just how many play.",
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
    h(
      "p.notice.good",
      icon("phone"),
      h(
        "span",
        h("b", "Give each coach a phone. "),
        table.state.lan
          ? "I hear them far better, and schemes stay secret."
          : "For that, start with voicecoach table --lan.",
      ),
    ),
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
