// A player's microphone. It is off until they ask, and again once the orders are closed.

import { announce, h } from "../dom.js";
import { showShare } from "../levels.js";
import { microphone } from "../microphone.js";
import { button, icon, meter } from "../parts.js";

/** `example` is something to say, or false when nothing is wanted. */
export function speaking(table, example) {
  const voice = (table.local.voice ??= open(table));
  const { state, problem } = voice.report;
  const isOn = state === "on";
  if (!example && isOn) voice.mic.stop();
  if (table.state.hearing?.state === "off") return null;
  const label = { on: "Stop listening", starting: "Starting…" }[state] ?? "Speak instead";
  return h(
    "section.speaking.stack",
    { "aria-label": "By voice" },
    isOn && h("p.muted", "Out of earshot, say something like ", h("b", `“${example}”`), "."),
    h(
      "div.microphone",
      isOn && meter("Microphone level", 0, { id: "own-level" }),
      button([icon("mic"), label], () => (isOn ? voice.mic.stop() : voice.mic.start()), {
        kind: !isOn && "fill",
        enabled: state !== "starting",
      }),
    ),
    problem && h("p.notice.bad", icon("warning"), problem),
  );
}

function open(table) {
  const voice = { report: { state: "off" } };
  const changed = ({ state, level, problem }) => {
    if (problem && problem !== voice.report.problem) announce(problem, { urgent: true });
    if (state !== voice.report.state || problem !== voice.report.problem)
      table.redraw((voice.report = { state, problem }));
    const element = document.getElementById("own-level");
    if (element) showShare(element, level ?? 0);
  };
  voice.mic = microphone(table, (report) => queueMicrotask(() => changed(report)), { resume: false });
  // The microphone must not outlive the season.
  const { sitting, seat } = table.state;
  const unsubscribe = table.onChange(({ game, ...now }) => {
    if (game && now.sitting === sitting && now.seat === seat) return;
    unsubscribe();
    voice.mic.close();
  });
  return voice;
}
