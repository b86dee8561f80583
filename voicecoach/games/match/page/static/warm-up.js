// Before the first kick-off: joining, the Player cards, and checking that each coach is heard.

import { h } from "../dom.js";
import { icon, panel } from "../parts.js";
import { howToJoin, seatCard } from "../seats.js";
import { isTeaching, lesson, lessonButton } from "./lesson.js";
import { TEAMS, titled } from "./scorebug.js";

const NAMES_WANTED = 3;

export function warmUp(view, table) {
  const channels = [...new Set(table.state.hearing.channels)];
  const seat = (id) => table.state.seats.find((each) => each.id === id);
  const team = (name) =>
    panel(
      `${titled(name)} team`,
      { class: name },
      seat(name) && seatCard(seat(name), table),
      table.state.hearing.state !== "off" &&
        channels.length > 0 &&
        soundCheck(view.teams[name].warmed_up, table.state.hearing),
      playerCards(view.teams[name]),
    );
  if (isTeaching(table)) {
    const board = view.board && h("p", "The code for the board's tablet is under Join.");
    const joining = h("div.panel.joining", howToJoin(table.state), board);
    return h("div.warm-up", TEAMS.map(team), lesson(table), joining);
  }
  return h(
    "div.warm-up",
    TEAMS.map(team),
    panel(
      view.board ? "The board" : "Getting ready",
      { class: "joining" },
      view.board && seat("board") && seatCard(seat("board"), table),
      view.board && h("p", "Open it on a tablet. Players' own phones are under Join."),
      h("div", { class: { hint: view.board } }, howToJoin(table.state)),
      !view.board && h("p.hint", "Players can have their names on a phone too, under Join."),
      !view.board &&
        h(
          "p.hint",
          "No cards on the table? Print ours with ",
          h("b.code", "voicecoach cards print"),
          ", or set up a match with the board on a screen.",
        ),
      channels.length > 0 && h("p.hint", icon("mic"), ` Listening with: ${channels.join(", ")}.`),
      lessonButton(table),
    ),
  );
}

/** One microphone must tell the coaches apart by voice, and it keeps no voice over a restart. */
export function warmUpReminder({ phase, has_begun, teams }, { state, channels }) {
  const unknown = TEAMS.filter((team) => teams[team].warmed_up.length < NAMES_WANTED);
  const isDue =
    has_begun &&
    phase === "paused" &&
    state === "on" &&
    channels.length === 1 &&
    unknown.length > 0;
  return (
    isDue &&
    h(
      "p.notice",
      icon("mic"),
      `${titled(unknown.join(" and "))} coach: read out three names first, so that I learn your voice.`,
    )
  );
}

export function soundCheck(heard, hearing) {
  if (!hearing.channels.length) {
    return h("p.notice", "No microphone is on. Use this one, or call by tapping.");
  }
  const isDone = heard.length >= NAMES_WANTED;
  const advice =
    hearing.state === "starting"
      ? "The recogniser is starting…"
      : "Read out three names from your card.";
  const ticks = Array.from({ length: NAMES_WANTED }, (_, index) =>
    h(
      "span.tick",
      { class: { good: index < heard.length } },
      index < heard.length && icon("check"),
    ),
  );
  return h(
    "div.sound-check",
    h(
      "p.row",
      h("span.label", "Sound check"),
      h(
        "span.row",
        {
          role: "img",
          "aria-label": `${Math.min(heard.length, NAMES_WANTED)} of ${NAMES_WANTED} names heard`,
        },
        ticks,
      ),
    ),
    h(
      "p",
      isDone ? "Loud and clear." : heard.length ? `I heard ${heard.at(-1)}. Another?` : advice,
    ),
  );
}

function playerCards({ hands, names }) {
  const dealt = Object.entries(hands);
  const card = (number) => [" ", h("b", number), h("span.called", "\u00a0", names[number - 1])];
  const hand = ([player, numbers]) =>
    h("li", { key: player }, h("span.holder", player), numbers.map(card));
  return dealt.length > 0 && h("div", h("p.label", "Player cards"), h("ul.hands", dealt.map(hand)));
}
