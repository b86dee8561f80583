// A page's line to the table. It takes a seat, keeps it, and comes back by itself after a drop.

import { aim } from "./aim.js";
import { relay, socket } from "./carriers.js";
import { windowSeat } from "./window.js";

const ADDRESS = location.pathname + location.search;
const TOKEN = "voicecoach-token";
// The server sends something every two seconds, so this much silence is a dead line.
const SILENCE_MS = 8000;
const RETRY_MS = [200, 500, 1000, 2000];
// A second of sound. Any more would be too old to rule on by the time that it arrived.
const MOST_UNSENT_BYTES = 32000;
const MOST_MESSAGE_BYTES = 16384;
const OFFLINE = "The table cannot be reached just now.";

const NOTHING_YET = {
  status: "connecting",
  problem: null,
  seat: null,
  label: null,
  game: null,
  title: null,
  sitting: 0,
  view: null,
  moment: null,
  seats: [],
  lan: false,
  address: location.origin,
  hearing: { state: "off", channels: [], awaited: [] },
  notices: [],
  games: [],
  saved: [],
  microphones: null,
};

// Each tab has its own seat. A new tab takes a phone's latest, but on the host's computer it is
// always the host's. Storage may be forbidden.
function keptToken() {
  try {
    return sessionStorage.getItem(TOKEN) ?? localStorage.getItem(TOKEN) ?? "";
  } catch {
    return "";
  }
}

function keepToken({ seat, token }) {
  try {
    sessionStorage.setItem(TOKEN, token);
    if (seat === "host" || location.protocol === "https:") localStorage.setItem(TOKEN, token);
    return true;
  } catch {
    return false;
  }
}

/** Calls `draw` with the state whenever it changes. */
export function connect(draw) {
  const watchers = new Set([draw]);
  const levelWatchers = new Set();
  const awaited = new Map();
  let state = NOTHING_YET;
  let token = keptToken();
  let line, hello, watchdog, retry;
  let carrier = socket;
  let hasOpened = false;
  let lastId = 0;
  let failures = 0;

  function change(changes) {
    state = { ...state, ...changes };
    for (const watcher of watchers) watcher(state);
  }

  function open(greeting) {
    hangUp();
    hello = greeting;
    line = carrier({
      opened() {
        hasOpened = true;
        line.send(JSON.stringify({ do: "hello", seat: windowSeat ?? "", ...hello }));
      },
      received: (text) => receive(JSON.parse(text)),
      closed: lose,
    });
    expectNews();
  }

  function hangUp() {
    clearTimeout(watchdog);
    clearTimeout(retry);
    line?.close();
    line = null;
    for (const { reject } of awaited.values()) reject(new Error(OFFLINE));
    awaited.clear();
  }

  function lose() {
    hangUp();
    if (!hasOpened) carrier = carrier === socket ? relay : socket;
    retry = setTimeout(() => open(hello), RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
    // The first try at a socket may be refused where the relay will do, and that is no loss.
    if (state.status !== "lost" && (hasOpened || failures > 1)) change({ status: "lost" });
  }

  function expectNews() {
    clearTimeout(watchdog);
    watchdog = setTimeout(lose, SILENCE_MS);
  }

  function receive(message) {
    if (message.unseated) {
      hangUp();
      history.replaceState(null, "", ADDRESS);
      change({ ...NOTHING_YET, status: "unseated", problem: message.unseated });
      return;
    }
    expectNews();
    const changes = { ...message.table, ...(message.you && takeSeat(message.you)) };
    if ("view" in message) changes.view = message.view;
    if ("moment" in message) changes.moment = message.moment;
    // Their callers go on only after this function, and so after the drawing.
    for (const reply of message.replies ?? []) settle(reply);
    if (Object.keys(changes).length) change(changes);
    if (message.levels) for (const watcher of levelWatchers) watcher(message.levels);
  }

  function takeSeat(you) {
    ({ token } = you);
    hello = { token };
    failures = 0;
    // The room can read the address bar. It holds the token only if nothing else can.
    history.replaceState(null, "", keepToken(you) ? ADDRESS : `${ADDRESS}#${token}`);
    return { status: "open", problem: null, seat: you.seat, label: you.label };
  }

  function settle({ id, result, problem, stale }) {
    if (problem) awaited.get(id)?.reject(Object.assign(new Error(problem), { isStale: stale }));
    else awaited.get(id)?.resolve(result);
    awaited.delete(id);
  }

  function send(what, fields) {
    return new Promise((resolve, reject) => {
      if (state.status !== "open") throw new Error(OFFLINE);
      const text = JSON.stringify({ do: what, id: ++lastId, ...fields });
      if (new Blob([text]).size > MOST_MESSAGE_BYTES) throw new Error("That is too long.");
      awaited.set(lastId, { resolve, reject });
      line.send(text);
    });
  }

  function sendAimed(what, fields) {
    const { moment, isRepeat } = aim();
    return send(what, { moment, ...fields }).catch((error) => {
      throw Object.assign(error, { isDoubleTap: error.isStale && isRepeat });
    });
  }

  function knock(key, kept) {
    open({ key: key.slice(0, 200), token: kept });
    change({ status: "connecting" });
  }

  function hurry() {
    if (state.status === "lost" && !document.hidden) open(hello);
  }

  function subscribe(set, watcher) {
    set.add(watcher);
    return () => set.delete(watcher);
  }

  addEventListener("hashchange", () => location.hash && knock(location.hash.slice(1), token));
  addEventListener("online", hurry);
  document.addEventListener("visibilitychange", hurry);
  open({ key: location.hash.slice(1, 200), token });
  queueMicrotask(() => change({}));

  return {
    get state() {
      return state;
    },
    get token() {
      return token;
    },
    join: (code) => knock(code.split("#").pop().trim(), ""),
    act: (action) => sendAimed("act", { action }),
    ask: (game, question = {}) => send("ask", { game, question }),
    start: (game, choices = {}) => sendAimed("start", { game, choices }),
    resume: (game, journal) => sendAimed("resume", { game, journal }),
    leave: () => sendAimed("leave"),
    newCode: (seat) => send("new_code", { seat }),
    useMicrophones: (names, stereo = false) => send("use_microphones", { names, stereo }),
    onChange: (watcher) => subscribe(watchers, watcher),
    onLevels: (watcher) => subscribe(levelWatchers, watcher),
    switchMicrophone: (on) => send("microphone", { on }),
    sendSound(packet) {
      if (state.status === "open" && line.unsent < MOST_UNSENT_BYTES) line.send(packet);
    },
  };
}
