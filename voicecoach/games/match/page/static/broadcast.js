// The match on the big screen. The host's has the controls too.

import { h } from "../dom.js";
import { levelMeter } from "../levels.js";
import { feed, icon, panel } from "../parts.js";
import {
  controls,
  controlsDialog,
  disputeButtons,
  nextSteps,
  replayButton,
  schemeButtons,
} from "./controls.js";
import { result } from "./result.js";
import { headline, scorebug, titled } from "./scorebug.js";
import { stage } from "./stage.js";
import { warmUp, warmUpReminder } from "./warm-up.js";

export function broadcast(view, table) {
  const isHost = Boolean(view.commands);
  return [
    scorebug(view, (team) => microphone(team, table.state)),
    h(
      "div.broadcast.fill",
      { class: { opening: !view.has_begun } },
      view.has_begun ? (view.result ? result(view) : stage(view)) : warmUp(view, table),
      h(
        "div.commentary",
        ruling(view, table),
        view.has_begun && calls(view, table),
        isHost && schemeButtons(view, table),
      ),
      view.answer && h("p.notice.answer", icon("whistle"), view.answer.text),
    ),
    isHost && [controls(view, table), controlsDialog(view, table)],
  ];
}

function ruling(view, table) {
  const { hearing } = table.state;
  const toSay = hearing.channels.length > 0 && hearing.state !== "off" && view.to_say;
  const prompt = view.key_begun ? `${titled(view.key_begun)}: R for red, B for blue` : view.prompt;
  return h(
    "section.ruling",
    { "aria-label": "The referee", tabindex: 0, "data-focus-home": true },
    headline(view, view.check),
    hearing.awaited.map(awaited),
    warmUpReminder(view, hearing),
    !view.has_begun && view.warning && h("p.notice.warn", icon("warning"), view.warning),
    h(
      "div.next",
      { class: { asking: view.is_confirming || view.key_begun } },
      prompt &&
        h(
          "p.prompt",
          !view.headline?.text.includes(prompt) && h("b", prompt, " "),
          toSay && h("span.muted", toSay),
        ),
      view.commands && h("div.row", nextSteps(view, table), disputeButtons(view, table)),
    ),
  );
}

function awaited(source) {
  const text =
    source === "room"
      ? "this computer's microphone"
      : `${source}'s phone. Wake it, and keep its page open`;
  return h("p.notice.warn", icon("warning"), `Waiting for ${text}.`);
}

function calls(view, table) {
  const entries = view.feed
    .map((entry) => ({ ...entry, id: entry.number, action: replayButton(entry, view, table) }))
    .reverse();
  return h("div.history", panel("Heard and ruled", { class: "calls" }, feed(entries)));
}

/** Whichever microphone this coach is heard by. */
function microphone(team, { seats, hearing }) {
  const hasPhone = seats.find(({ id }) => id === team)?.streaming;
  if (hearing.awaited.includes(team)) return h("p.level", icon("warning"), "Phone lost");
  if (!hasPhone && !hearing.channels.includes("This computer")) return null;
  const own = team === "blue" ? "room-blue" : "room";
  const label = hasPhone ? `${titled(team)}'s phone's level` : `This computer's level, for ${team}`;
  return h(
    "p.level",
    icon(hasPhone ? "phone" : "mic"),
    levelMeter(hasPhone ? team : own, label),
  );
}
