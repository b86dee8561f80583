// What every seat's page starts from: the connection, and the choice of what to draw.

import { drawAt, watchTaps } from "./aim.js";
import { keepAwake } from "./awake.js";
import { bar, barDialog, isBigScreen } from "./bar.js";
import { cameraPage } from "./camera/camera.js";
import { connect } from "./connection.js";
import { announce, draw, h } from "./dom.js";
import { draftedGame, keepDraft } from "./draft.js";
import { showLevels } from "./levels.js";
import { lobby, unseated, waiting } from "./lobby.js";
import { icon } from "./parts.js";
import { announceSeats } from "./seats.js";
import { coverWhenHidden, curtain } from "./window.js";

const MENTION_MS = 5000;

const modules = new Map();
let answers = new Map();
let problem = null;
let place = null;
let before = { seats: [] };

const connection = connect(arrive);

/** The connection, and what pages need besides. `local` is a page's own, until it is left. */
const table = Object.assign(Object.create(connection), {
  local: {},
  chosen: draftedGame(),
  redraw,

  choose(game) {
    table.chosen = game;
    redraw();
  },

  async attempt(promise) {
    if (problem) complain(null);
    try {
      return await promise;
    } catch (error) {
      if (!error.isDoubleTap) (error.isStale ? mention : complain)(error.message);
    }
  },

  send: (action) => table.attempt(table.act(action)),
  begin: (choices) => table.attempt(table.start(table.chosen, choices)),

  /** The game's answer, or undefined until it has come. */
  asked(question = {}) {
    const [key, kept] = [JSON.stringify(question), answers];
    if (!kept.has(key) && table.state.status === "open") {
      kept.set(key, undefined);
      table.ask(table.state.game ?? table.chosen, question).then(
        (answer) => redraw(kept.set(key, answer)),
        (error) => complain(error.message),
      );
    }
    return kept.get(key);
  },
});
connection.onLevels(showLevels);
keepAwake();
watchTaps(mention);
coverWhenHidden(redraw);
// Many televisions claim this size, which would get them a phone's layout.
if (screen.width === 960 && screen.height === 540) {
  document.querySelector("meta[name=viewport]").content = "width=1280";
}

function arrive(state) {
  if (state.game) table.chosen = null;
  if (state.status !== before.status) {
    if (state.status === "lost")
      announce("The connection is lost. Trying again.", { urgent: true });
    if (state.status === "open" && before.status === "lost") {
      announce("Connected again.");
      problem = null;
    }
    for (const [key, answer] of answers) if (answer === undefined) answers.delete(key);
  }
  if (isBigScreen(state)) announceSeats(before.seats, state.seats);
  before = state;
  redraw();
}

function redraw() {
  drawAt(table.state.moment, drawPage);
}

function drawPage() {
  const { status, seat, game, sitting } = table.state;
  const now = JSON.stringify([status === "unseated", seat, game && sitting, game ?? table.chosen]);
  if (now !== place) {
    [place, table.local, answers, problem] = [now, {}, new Map(), null];
    scrollTo(0, 0);
    for (const sheet of document.querySelectorAll("link[data-game]")) {
      sheet.media = sheet.dataset.game === (game ?? table.chosen) ? "all" : "not all";
    }
  }

  keepDraft(table);

  const hadFocus = document.activeElement !== document.body;
  draw(
    document.getElementById("shell"),
    bar(table),
    h("main", { key: place, tabindex: -1 }, content(), problem && toast()),
    barDialog(table),
  );
  // What had the focus has gone, so the keyboard starts again from the top, or where the page says.
  if (hadFocus && document.activeElement === document.body) {
    (document.querySelector("[data-focus-home]") ?? document.querySelector("main")).focus({
      preventScroll: true,
    });
  }
}

function content() {
  const { status, seat, game, view } = table.state;
  if (status === "unseated") return unseated(table);
  if (!seat) return meanwhile("Connecting…");
  if (seat === "camera") return cameraPage(table);
  if (game && view)
    return curtain(table) ?? (moduleFor(game) ? moduleFor(game).page(view, table) : meanwhile("Loading…"));
  if (game && (isBigScreen(table.state) || table.state.seats.some(({ id }) => id === seat)))
    return meanwhile("This page cannot be drawn just now. The game goes on.");
  if (game || seat !== "host") return waiting(table);
  return table.chosen ? moduleFor(table.chosen)?.setup(table) : lobby(table);
}

function meanwhile(text) {
  return h("p.fill.stack.centre.title.muted", text);
}

function moduleFor(game) {
  if (!modules.has(game)) {
    modules.set(game, null);
    import(`./${game}/page.js`).then(
      (module) => redraw(modules.set(game, module)),
      (error) => {
        console.error(error);
        complain("This page did not load. Reload it.");
      },
    );
  }
  return modules.get(game);
}

function complain(text) {
  problem = text && { text, key: performance.now() };
  if (text) announce(text, { urgent: true });
  redraw();
}

/** For what is soon of no interest. */
function mention(text) {
  complain(text);
  const mentioned = problem;
  setTimeout(() => problem === mentioned && complain(null), MENTION_MS);
}

// As a popover it shows above any dialog, and goes at the next tap. Safari has none before 17.
function toast() {
  const props = {
    key: problem.key,
    popover: "auto",
    onmount(element) {
      if (element.showPopover) element.showPopover();
      else document.addEventListener("pointerdown", () => complain(null), { once: true });
    },
  };
  return h("p.toast.notice.bad", props, icon("warning"), problem.text);
}
