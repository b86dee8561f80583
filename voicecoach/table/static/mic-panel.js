// A phone's microphone: whether it is on, how loud it is, and its switch.

import { announce, h } from "./dom.js";
import { showShare } from "./levels.js";
import { microphone } from "./microphone.js";
import { button, icon, meter } from "./parts.js";

// Safari cannot keep the screen on before 16.4.
const MAY_LOCK = "A locked phone stops listening. In its display settings, set Auto-Lock to Never.";

let mic = null;
let latest = { state: "off" };

export function isMicrophoneOn() {
  return latest.state === "on";
}

export function microphonePanel(table) {
  mic ??= microphone(table, (report) => queueMicrotask(() => changed(table, report)));
  const { state, problem } = latest;
  const isOn = state === "on";
  const label = { on: "Turn off", starting: "Starting…" }[state] ?? "Use this microphone";
  return h(
    "section.microphone",
    { "aria-label": "Microphone" },
    isOn && h("span.chip.good", icon("mic"), "Microphone on"),
    isOn && meter("Microphone level", 0, { id: "own-level" }),
    button([!isOn && icon("mic"), label], () => (isOn ? mic.stop() : mic.start()), {
      kind: isOn ? "quiet" : "primary fill",
      enabled: state !== "starting",
      "aria-label": isOn ? "Turn off the microphone" : null,
    }),
    isOn && !navigator.wakeLock && h("p.notice", icon("warning"), MAY_LOCK),
    problem && h("p.notice.bad", icon("warning"), problem),
  );
}

function changed(table, { state, level, problem }) {
  if (state !== latest.state || problem !== latest.problem) {
    if (problem && problem !== latest.problem) announce(problem, { urgent: true });
    latest = { state, problem };
    table.redraw();
  }
  const element = document.getElementById("own-level");
  if (element) showShare(element, level ?? 0);
}
