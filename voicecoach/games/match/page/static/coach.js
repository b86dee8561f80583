// A coach's phone: their microphone, and their own Scheme and Team cards.

import { boardPitch } from "./board/pitch.js";
import { announce, h } from "../dom.js";
import { microphonePanel } from "../mic-panel.js";
import { button, icon, panel, toggle } from "../parts.js";
import { result } from "./result.js";
import { asSeenBy, schemeCard } from "./scheme.js";
import { headline, scorebug } from "./scorebug.js";
import { soundCheck } from "./warm-up.js";

export function coachPage(view, table) {
  const { hearing } = table.state;
  const taps = table.local.taps ?? (hearing.state === "off" || !hearing.channels.length);
  const setTaps = (isOn) => {
    table.local.taps = isOn;
    table.redraw();
  };
  const say = (line) => () => {
    // A coach who is tapping keeps the buttons when somebody turns a microphone on.
    table.local.taps = taps;
    table.send({ say: line });
  };
  const isLive = view.phase === "play";
  const microphone = microphonePanel(table);
  announceScheme(view, table);
  return h(
    "div.coach-page",
    scorebug(view),
    h("section.latest", { "aria-label": "The referee" }, latest(view, hearing)),
    // The verdict borrows the microphone's row, so that no name moves from under a finger.
    isChecker(view) ? verdict(view, say) : microphone,
    view.result ? result(view) : scheme(view, table, taps && say),
    taps &&
      !view.result &&
      h(
        "div.cues",
        ["Pass", "Shoot"].map((cue) =>
          button(cue, say(cue), { kind: "primary big", enabled: isLive }),
        ),
      ),
    teamCard(view, taps && say),
    toggle("Call by tapping", taps, setTaps, "Tap a name, then Pass or Shoot."),
    view.board && panel("The board", boardPitch(view.board, asSeenBy(view.team))),
  );
}

function latest(view, hearing) {
  if (!view.has_begun) {
    return hearing.state === "off"
      ? h("p.notice", view.prompt)
      : soundCheck(view.teams[view.team].warmed_up, hearing);
  }
  return headline(view, isChecker(view) && view.check);
}

function isChecker({ check, team }) {
  return check && check.team !== team;
}

function verdict({ check }, say) {
  return h(
    "div.cues",
    { key: "verdict" },
    button([icon("check"), "Correct"], say("correct"), { kind: "primary" }),
    button([icon("cross"), "Wrong"], say("wrong")),
    button([icon("card"), "Squares"], say("check"), {
      "aria-label": "Show the squares",
      enabled: check.has_squares_to_show,
    }),
  );
}

function scheme(view, table, say) {
  if (!view.scheme) return panel("Scheme card", h("p", "Draw your Scheme cards from the box."));
  const { isCovered } = table.local;
  const cover = () => {
    table.local.isCovered = !isCovered;
    table.redraw();
  };
  const { number, title } = view.scheme;
  return h(
    `section.panel.secret.${view.team}`,
    { "aria-label": "Scheme card" },
    h(
      "div.spread",
      h(
        "h2",
        { key: number },
        h("span.eyebrow", view.phase === "kick_off" ? "Next scheme" : "Your scheme"),
        " ",
        !isCovered && title,
      ),
      button(isCovered ? "Show" : "Hide", cover, { kind: "quiet" }),
    ),
    !isCovered && schemeCard(view, table, say),
  );
}

function teamCard({ team, teams, names }, say) {
  const shirt = (name, index) => {
    const content = [h("span.squad-number", index + 1), h("span", name)];
    return h("li", say ? button(content, say(name)) : content);
  };
  return panel(
    `Team card: ${teams[team].nation}`,
    { class: team },
    h("ol.team-card", names.map(shirt)),
  );
}

// Only that there is one: a screen reader may be speaking to the room.
function announceScheme({ scheme }, table) {
  const before = table.local.scheme;
  table.local.scheme = scheme?.number;
  if (!before || !scheme || before === scheme.number) return;
  announce("Your Scheme card has changed.");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
}
