// The Ted Lasso Party Game: the timer, Morale, and the buttons for its commands.

import { announce, h } from "../dom.js";
import { clock, icon } from "../parts.js";
import { backToGames, canAct, capitalised, captions, commandBox, listening, say } from "../talk.js";
import { cardTable } from "./cards.js";
import { reports } from "./reports.js";

export { setup } from "./setup.js";

const HURRY_SECONDS = 10;
const TIME_CALLS = [60, 30, HURRY_SECONDS];
const ICONS = { start: "play", pause: "pause", resume: "play", done: "check", "next round": "whistle", overrule: "undo" };
const TIMER_VERBS = { playing: "pause", paused: "resume" };

export function page(view, table) {
  const { game, verbs } = view;
  const hasCards = game.places.length > 0 && game.phase !== "game_over";
  const isReporting = verbs.includes("score") && canAct(table);
  const layout = hasCards ? "with-cards" : isReporting ? "reporting" : game.morale === null ? "timer-only" : null;
  callTheTime(game, table);
  return h(
    "div.lasso.fill",
    { class: layout },
    h("h2.visually-hidden", "The game"),
    h(
      "div.lasso-top",
      game.phase === "game_over" ? result(game) : timer(game),
      game.morale !== null && morale(game),
      hasCards && event(game),
      // Up here, where no button is while the timer runs, nor once the round is closed.
      game.phase === "round_over" &&
        game.morale !== null &&
        canAct(table) &&
        command(view, table, "next round", { kind: "primary big next-round" }),
    ),
    hasCards && cardTable(view, table),
    isReporting && reports(view, table),
    captions(table, view.captions),
    controls(view, table),
  );
}

function callTheTime({ seconds_left: seconds, is_ticking }, { local }) {
  if (is_ticking && seconds !== local.called && TIME_CALLS.includes(seconds)) announce(`${seconds} seconds left`);
  local.called = seconds;
}

function timer({ seconds_left, phase }) {
  const isInPlay = phase === "playing" || phase === "paused";
  const tone = phase === "paused" ? "warn" : isInPlay && seconds_left <= HURRY_SECONDS ? "bad" : isInPlay && "good";
  const state = {
    ready: "Ready",
    playing: "Playing",
    paused: "Paused",
    round_over: seconds_left ? "Done" : "Time is up",
  }[phase];
  return h(
    "section.lasso-timer",
    { class: tone, "aria-label": "Timer" },
    h("p.eyebrow", state),
    h("p.digits", { role: "timer", class: { wide: seconds_left >= 600 } }, clock(seconds_left)),
  );
}

function result({ morale, winning_morale }) {
  const hasWon = morale >= winning_morale;
  return h(
    "section.lasso-timer",
    { "aria-label": "Result" },
    hasWon && h("p.believe", "Believe"),
    h("p.title", hasWon ? "You all win!" : `${winning_morale - morale} Morale short`),
  );
}

function morale({ morale, morale_to_be, winning_morale, round, rounds }) {
  const step = (_, index) =>
    h("span", {
      class: { had: index < Math.min(morale, morale_to_be), changing: index < morale !== index < morale_to_be },
    });
  return h(
    "section.lasso-morale",
    { "aria-label": "Morale" },
    h("p.eyebrow", `Round ${round} of ${rounds}`),
    h(
      "p.morale-figures",
      h("span.eyebrow", "Morale "),
      h("b", morale),
      h("span.muted", ` of ${winning_morale}`),
      morale_to_be !== morale && h("span.to-be", ` about to be ${morale_to_be}`),
    ),
    h("div.morale-track", { "aria-hidden": true }, Array.from({ length: winning_morale }, step)),
  );
}

function event({ event }) {
  const [name, ...effect] = event.split(": ");
  return (
    event &&
    h(
      "section.lasso-event",
      { "aria-label": "Event" },
      h("p.eyebrow", "Event"),
      h("p", h("b", name), " ", effect.join(": ")),
    )
  );
}

function command({ verbs }, table, verb, props) {
  const label = [ICONS[verb] && icon(ICONS[verb]), capitalised(verb)];
  return say(table, label, verb, { key: verb, enabled: verbs.includes(verb), ...props });
}

/** Every button keeps its place through the game, so a late tap lands on nothing else. */
function controls(view, table) {
  const { game, wake_word } = view;
  const advice = listening(table, `Begin with “${wake_word}”`);
  if (!canAct(table)) return advice;
  const others = [!game.places.length && "done", game.morale !== null && "next step", "overrule", "repeat"];
  // The first button changes its words and keeps the focus, so the space bar starts and pauses.
  const main = { key: "main", kind: "primary big" };
  return h(
    "div.row.lasso-controls",
    { role: "group", "aria-label": "Commands" },
    (game.phase === "game_over" && backToGames(table, main)) ||
      command(view, table, TIMER_VERBS[game.phase] ?? "start", main),
    others.filter(Boolean).map((verb) => command(view, table, verb)),
    commandBox(table, "Type a command", "Any command, or help"),
    advice,
  );
}
