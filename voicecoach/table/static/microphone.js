// This device's microphone, streamed to the table, which does the recognising.

import { keepAwake } from "./awake.js";

const WAS_ON = "voicecoach-microphone";
const QUIETEST_DB = -60;
const PACKETS_A_REPORT = 2;
const WAKING_MS = 1500;
// The table tells two coaches apart by loudness, and removes the referee's voice itself.
const AS_IT_IS = {
  channelCount: 1,
  echoCancellation: false,
  noiseSuppression: false,
  autoGainControl: false,
};

const INSECURE = "This page may not use a microphone. Start the table with --lan, and scan again.";
const NEEDS_A_TAP = "Tap to turn the microphone on again.";
const PROBLEMS = {
  NotAllowedError: "Allow the microphone for this page in the browser's settings, and try again.",
  NotFoundError: "This device has no microphone.",
  NotReadableError: "Another app is using the microphone. Close it, and try again.",
};

let isMuted = false;

/** While this device itself speaks, the table is sent silence. */
export function muteMicrophone(isWanted) {
  isMuted = isWanted;
}

function wasOn() {
  try {
    return sessionStorage.getItem(WAS_ON) === "true";
  } catch {
    return false;
  }
}

function remember(isOn) {
  try {
    sessionStorage.setItem(WAS_ON, isOn);
  } catch {
    // Then it needs a tap after a reload.
  }
}

/** The open device. `ready` settles once it is wired up, and `close` may be called at any time. */
function record(onPacket, onEnded) {
  // Safari lets a context run only if it is made during the tap itself.
  const context = new AudioContext();
  let stream = null;
  let isClosed = false;

  function close() {
    isClosed = true;
    for (const track of stream?.getTracks() ?? []) track.stop();
    if (context.state !== "closed") context.close().catch(() => {});
  }

  async function wire() {
    stream = await navigator.mediaDevices.getUserMedia({ audio: AS_IT_IS });
    if (isClosed) return close();
    await context.audioWorklet.addModule(new URL("capture.js", import.meta.url));
    const options = { channelCount: 1, channelCountMode: "explicit" };
    const capture = new AudioWorkletNode(context, "capture", options);
    const [track] = stream.getAudioTracks();
    // A phone call or a locked screen mutes the track. Sending nothing pauses the game.
    capture.port.onmessage = ({ data }) => isClosed || track.muted || onPacket(data);
    track.onended = onEnded;
    // It puts out silence, but Safari runs only what leads to the speaker.
    context.createMediaStreamSource(stream).connect(capture).connect(context.destination);
  }

  async function wake() {
    const patience = new Promise((resolve) => setTimeout(resolve, WAKING_MS));
    await Promise.race([context.resume().catch(() => {}), patience]);
    return context.state === "running";
  }

  return { ready: wire(), wake, close };
}

/**
 * `report` is given {state, level, problem}. With `resume`, a microphone that was on comes on again
 * after a reload. Call `close` when the page has no more use for it.
 */
export function microphone(table, report, { resume = true } = {}) {
  let latest = table.state;
  let state = "off";
  let device = null;
  let letSleep = null;
  let isAnnounced = false;
  let loudest = 0;
  let packets = 0;

  function become(next, problem = null) {
    state = next;
    report({ state, level: 0, problem });
  }

  // The table forgets a microphone with its line, and wants none from a seat that has no use for it.
  function announce() {
    const { status, seats, seat } = latest;
    const isWanted = device !== null && seats.some((each) => each.id === seat && each.hears);
    if (status !== "open") isAnnounced = false;
    else if (isWanted !== isAnnounced) {
      isAnnounced = isWanted;
      table.switchMicrophone(isWanted).catch(() => {});
    }
  }

  function hear({ packet, power }) {
    if (state !== "on") become("on");
    if (isMuted) new Int16Array(packet, 4).fill(0);
    if (isAnnounced) table.sendSound(packet);
    loudest = Math.max(loudest, power);
    if (++packets % PACKETS_A_REPORT === 0) {
      const level = 1 - (10 * Math.log10(loudest)) / QUIETEST_DB;
      report({ state, level: Math.max(0, Math.min(1, level)), problem: null });
      loudest = 0;
    }
  }

  function release() {
    device?.close();
    letSleep?.();
    device = letSleep = null;
  }

  // The table is not told, so it takes this for a drop and pauses.
  function fail(problem) {
    release();
    isAnnounced = false;
    become("failed", problem);
  }

  async function start() {
    if (device && state !== "failed") return;
    release();
    if (!navigator.mediaDevices || !window.AudioWorkletNode) return fail(INSECURE);
    const opened = (device = record(hear, restart));
    letSleep = keepAwake();
    become("starting");
    try {
      await opened.ready;
      if (device !== opened) return;
      if (resume) remember(true);
      announce();
      await wake();
    } catch (error) {
      if (device === opened) fail(PROBLEMS[error.name] ?? `The microphone failed: ${error.message}`);
    }
  }

  function restart() {
    fail(NEEDS_A_TAP);
    if (!document.hidden) start();
  }

  async function wake() {
    const opened = device;
    if (document.hidden) return;
    if (opened && !(await opened.wake()) && device === opened) become("failed", NEEDS_A_TAP);
  }

  function comeBack() {
    if (device) wake();
    else if (state === "failed" && resume && wasOn() && !document.hidden) start();
  }

  function stop() {
    if (resume) remember(false);
    release();
    if (state === "failed") table.switchMicrophone(false).catch(() => {});
    announce();
    become("off");
  }

  const unsubscribe = table.onChange((changed) => {
    latest = changed;
    announce();
  });
  document.addEventListener("visibilitychange", comeBack);
  if (resume && wasOn()) queueMicrotask(start);

  return {
    start,
    stop,
    close() {
      release();
      announce();
      unsubscribe();
      document.removeEventListener("visibilitychange", comeBack);
    },
  };
}
