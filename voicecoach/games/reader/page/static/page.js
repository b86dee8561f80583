// The card reader: any card in large type, by keyboard, voice or touch.

import { isBigScreen } from "../bar.js";
import { h } from "../dom.js";
import { choicesOf, setupForm, textInput } from "../form.js";
import { microphonePanel } from "../mic-panel.js";
import { announceNew } from "../news.js";
import { field, select, toggle } from "../parts.js";
import { backToGames, canAct, commandBox, listening, say } from "../talk.js";

const EDGES = [
  ["far-goal", "Behind the other team, as a coach is"],
  ["own-goal", "At my own goal"],
  ["left-wing", "On my team’s left wing"],
  ["right-wing", "On my team’s right wing"],
];
const KEY_NAMES = { ArrowRight: "right", ArrowLeft: "left", ArrowDown: "down", ArrowUp: "up", Enter: "\n" };

export function page(view, table) {
  // Unlike a ruling, the card that is open on arrival is news.
  table.local.announced ??= -1;
  announceNew(table, [view.reading]);
  if (view.is_closed)
    return h("div.fill.stack.centre", h("h2.title", view.reading.text), backToGames(table, { kind: "primary big" }));
  return h(
    "div.reader.fill",
    canAct(table) && shelves(view, table),
    card(view, table),
    view.aside.length > 0 &&
      h("p.banner.scroll.reader-aside", { tabindex: 0, key: view.reading.number }, view.aside.join(" ")),
    canAct(table) && controls(view, table),
    !isBigScreen(table.state) && microphonePanel(table),
  );
}

function shelves({ deck, decks: labels, cards, card }, table) {
  const decks = Object.entries(labels).map(([name, label]) =>
    say(table, label, label.toLowerCase(), { key: name, "aria-pressed": name === deck }),
  );
  const open = (number) => table.send({ say: `card ${number}` });
  return h(
    "div.reader-shelves",
    h("div", { role: "group", "aria-label": "Decks" }, decks),
    select(cards, cards[card][0], open, { key: deck, "aria-label": "Card" }),
  );
}

function card({ deck, card, sentences, line, keys }, table) {
  // Single keys work only while the card has the focus, so they never get in a screen reader's way.
  const press = (event) => {
    const words = keys[KEY_NAMES[event.key] ?? event.key.toLowerCase()];
    if (!words || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    table.send({ say: words });
  };
  const sentence = (text, index) =>
    h(
      index ? "p" : "h2",
      {
        key: `${deck} ${card} ${index} ${index === line}`,
        "aria-current": index > 0 && index === line,
        onclick: () => canAct(table) && table.send({ say: `line ${index + 1}` }),
        onmount: (element) => index === line && element.scrollIntoView({ block: "nearest" }),
      },
      text,
    );
  return h(
    "section.reader-card.scroll",
    {
      tabindex: 0,
      "aria-label": "The card. Arrow keys move, and H lists the keys.",
      class: { wordy: sentences.join("").length > 320 },
      onkeydown: (event) => canAct(table) && press(event),
      onmount: (element) => element.focus({ preventScroll: true }),
    },
    sentences.map(sentence),
  );
}

function controls({ deck, speed }, table) {
  const hasSides = ["team", "player", "scheme"].includes(deck);
  return h(
    "div.reader-controls",
    { role: "group", "aria-label": "Commands" },
    h("div.leafing", say(table, "Back", "back", { kind: "big" }), say(table, "Next", "next", { kind: "primary big" })),
    say(table, "Repeat", "repeat"),
    say(table, "Stop", "stop"),
    say(table, "Spell", "spell"),
    say(table, "Turn over", "turn over", { enabled: hasSides }),
    say(table, "Slower", "slower"),
    say(table, "Faster", "faster"),
    speed !== 1 && h("span.chip", `Speed ${speed}`),
    commandBox(table, "Find a card"),
    listening(table, ""),
  );
}

export function setup(table) {
  const offer = table.asked();
  if (!offer) return null;
  const [choices, set] = choicesOf(table, { schemes: "builtin", edge: "far-goal", deck: "" });
  return setupForm(
    () => table.begin(choices),
    "Open the reader",
    h("h2.title", "The card reader"),
    h(
      "p.muted",
      "Move from card to card with the buttons or the arrow keys, or say “next”, “back” or “help”. Tap a line to hear it again.",
    ),
    field(
      "Where you are at the board",
      select(EDGES, choices.edge, set("edge")),
      "A Scheme card’s squares are counted from there.",
    ),
    offer.has_own_schemes &&
      toggle("The Scheme cards from my box", choices.schemes === "box", (isOwn) =>
        set("schemes")(isOwn ? "box" : "builtin"),
      ),
    offer.own_deck_of &&
      h(
        "details",
        h("summary", `Your own ${offer.own_deck_of} deck`),
        field("Deck file", textInput(choices.deck, set("deck")), "Where it is on this computer."),
      ),
  );
}
