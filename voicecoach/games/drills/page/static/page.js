// A drill: the prompt or the pitch, the last verdict, and buttons for whatever can be shouted.

import { isBigScreen } from "../bar.js";
import { announce, h } from "../dom.js";
import { microphonePanel } from "../mic-panel.js";
import { announceNew } from "../news.js";
import { button, die, icon, meter, panel } from "../parts.js";
import { seatCard } from "../seats.js";
import { backToGames, canAct, capitalised, captions, commandBox, listening, say } from "../talk.js";
import { progress } from "./progress.js";
import { schemePitch } from "./scheme.js";

export { setup } from "./setup.js";

const SHIRT = "M30 8l-26 14 9 21 11-4v53h52V39l11 4 9-21-26-14c-4 12-36 12-40 0z";

export function page(view, table) {
  const { drill, outcome, record } = view;
  announceOutcome(outcome, table);
  if (record) return summary(view, table);
  const phone = !isBigScreen(table.state) && microphonePanel(table);
  if (!view.has_begun || drill.duel?.is_handing_over)
    return h("div.drill.fill", heading(drill), welcome(view, table), phone);
  return h(
    "div.drill.fill",
    heading(drill),
    phone,
    h(
      "div.drill-main",
      scene(view),
      h("div.drill-side", view.advice ? advice(view) : verdict(outcome, table), teamCard(drill, table), canAct(table) && steers(view, table)),
    ),
    captions(table, view.captions, { label: "The trainer says", showsEnd: true }),
    requests(drill, table),
  );
}

function announceOutcome(outcome, { local }) {
  if (outcome && local.outcome !== undefined && outcome.number !== local.outcome) announce(outcome.text);
  local.outcome = outcome?.number ?? null;
}

function heading({ coach, rank, title, round, rounds, stars, streak }) {
  return h(
    "div.spread.drill-heading",
    h("h2", title, rounds > 1 && h("span.muted", ` ${round} of ${rounds}`)),
    h("p", h("b", coach), h("span.muted", `, ${rank}`)),
    h(
      "p",
      streak > 1 && h("span.chip.good", `${streak} in a row`),
      " ",
      h("b.drill-stars", { role: "img", "aria-label": `${stars} stars` }, `★ ${stars}`),
    ),
  );
}

function welcome({ drill, outcome, captions: lines }, table) {
  const seat = isBigScreen(table.state) && table.state.lan && table.state.seats.find(({ hears }) => hears === "room");
  announceNew(table, lines);
  return h(
    "div.drill-welcome.panel.fill.centre",
    outcome && verdict(outcome, table),
    drill.duel && duelScore(drill),
    h("p.title", `Ready, ${drill.coach}?`),
    drill.duel && [
      h("p.situation", drill.duel.challenge),
      !outcome && h("p", "Shout each shirt’s name. Beat your own usual time to score a goal."),
    ],
    listening(table, "Say “ready”, or press the button."),
    canAct(table) && say(table, [icon("play"), "Ready"], "ready", { kind: "primary big" }),
    seat && !outcome && [h("p.muted", "To shout into a phone instead:"), seatCard(seat, table)],
  );
}

function duelScore({ coach, duel }) {
  const side = ([name, goals]) => h("span", { class: { up: name === coach } }, name, " ", h("b", goals));
  return h("p.duel-score", duel.score.map(side));
}

function scene({ drill, rival }) {
  const { question, pitch, race, roll, is_paused } = drill;
  return h(
    "section.drill-scene",
    { "aria-label": "The drill", class: { paused: is_paused, "with-pitch": Boolean(pitch && !roll) } },
    is_paused && h("p.title.paused-mark", "Paused"),
    drill.duel && duelScore(drill),
    question && (question.situation ? h("p.situation", question.situation) : shirt(question, drill)),
    roll
      ? [die(roll.roll), h("p.title", roll.goal ? (roll.by_rival ? "He scores" : "Goal!") : "Missed!")]
      : pitch && schemePitch(pitch, drill.names),
    race &&
      h(
        "div.drill-race",
        h("p", h("b", `You ${race.goals} – ${race.rival_goals} `), rival),
        meter(`${rival}’s scheme`, race.progress),
      ),
  );
}

function shirt({ number, stars }, { round, duel }) {
  return [
    h(
      "svg.drill-shirt",
      { key: round, viewBox: "0 0 100 100", role: "img", "aria-label": `Number ${number}` },
      h("path", { d: SHIRT }),
      h("text", { x: 50, y: 74 }, number),
    ),
    duel ? h("p.duel-challenge", duel.challenge) : starRow(stars, `Worth ${stars} of 3 stars`),
  ];
}

function starRow(stars, label) {
  return h("p.drill-stars", { role: "img", "aria-label": label }, "★".repeat(stars));
}

function advice(view) {
  return h("p.notice.drill-verdict.warn", view.advice);
}

function verdict(outcome, { state }) {
  if (!outcome)
    return h(
      "p.notice.drill-verdict.muted.none-yet",
      state.hearing.state === "off" ? "Use the buttons." : "Shout, or use the buttons.",
    );
  const { number, text, is_good, stars, roll } = outcome;
  return h(
    "div.notice.drill-verdict",
    { key: number, class: is_good ? "good" : "bad" },
    roll ? die(roll) : icon(is_good ? "check" : "cross"),
    h("p", text),
    stars > 0 && starRow(stars, `${stars} stars`),
  );
}

function teamCard({ nation, names, pitch, question }, table) {
  const called = question?.named && String(question.number);
  const order = pitch?.moves.map(({ number }) => String(number)) ?? [];
  const shirt = ([number, name]) => {
    const move = pitch?.moves[order.indexOf(number)];
    const label = [
      h("b.drill-number", number),
      h("span.fill", name),
      move && h("span.drill-square", { class: { good: move.in_place } }, move.in_place && icon("check"), move.square),
    ];
    return h(
      "li",
      { key: number },
      canAct(table)
        ? say(table, label, name, { "aria-pressed": question?.situation ? number === called : null })
        : h("p", label),
    );
  };
  const title = pitch ? `${pitch.title}: ${order.join(pitch.yellow_line ? " → " : ", ")} shoots` : nation;
  return panel(title, { class: "drill-team" }, h("ul", Object.entries(names).map(shirt)));
}

function steers({ drill, steers }, table) {
  if (drill.drill === "names") return null;
  return h(
    "div.steers",
    { role: "group", "aria-label": "Shouts" },
    steers.map((words) => say(table, capitalised(words), words, { key: words })),
    drill.drill === "scheme" && ["pass", "shoot"].map((cue) => say(table, capitalised(cue), cue, { kind: "primary" })),
  );
}

function requests({ is_paused }, table) {
  const advice = listening(table, "");
  if (!canAct(table)) return advice;
  return h(
    "div.row",
    { role: "group", "aria-label": "Requests" },
    is_paused
      ? say(table, [icon("play"), "Ready"], "ready", { kind: "primary" })
      : say(table, [icon("pause"), "Pause"], "pause"),
    ["help", "repeat", "skip", "quit"].map((wish) => say(table, capitalised(wish), wish)),
    commandBox(table, "Type a shout"),
    advice,
  );
}

function summary({ record, opponents_record, outcome, captions: lines, again }, table) {
  return h(
    "div.drill.fill.drill-summary",
    h("h2.visually-hidden", "How it went"),
    outcome && verdict(outcome, table),
    captions(table, lines, { label: "The trainer says" }),
    h("div.drill-records", progress(record), opponents_record && progress(opponents_record)),
    table.state.seat === "host" &&
      h(
        "div.row",
        button([icon("play"), "Again"], () => table.attempt(table.start("drills", again)), { kind: "primary big" }),
        backToGames(table),
      ),
  );
}
