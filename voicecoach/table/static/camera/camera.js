// "Read a card": point this device's camera at a card, and hear it here.
// The dialog has a root of its own, so that nothing in the game can close it or be told of it.

import { keepAwake } from "../awake.js";
import { announce, draw, h } from "../dom.js";
import { recalled, remember } from "../memory.js";
import { dialog, toggle } from "../parts.js";
import { findCard } from "./aiming.js";
import { keepForm } from "./keep.js";
import { openLens } from "./lens.js";
import { request } from "./requests.js";
import { openVoice } from "./voice.js";

/** @typedef {import("./requests.js").Card} Card */
/** @typedef {(team: import("./requests.js").Team) => void} TakeTeam */
/** @typedef {{ token: string, state: { seat: string | null, game: string | null } }} Table */

const PICTURE = "M3 7h4l2-3h6l2 3h4v13H3zM12 9.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7";
const SPEAKS = "camera-speaks";
const WELCOME = "Point the camera at a card.";
const OFFER = "To add it to your own deck, press Keep this card.";
const NOT_FOR_THE_ROOM = "This card may be secret, and the room can see and hear this computer.";
// Without the table's voice there is no knowing when a screen reader has finished.
const ADVICE_MS = 1200;

/**
 * With `takeTeam` it is for a form, which is given the names on a Team card.
 * @param {Table} table
 * @param {TakeTeam} [takeTeam]
 */
export function cameraButton(table, takeTeam) {
  return opener(table, takeTeam ? "fills" : "quiet", takeTeam);
}

/** The whole page of a seat that only reads cards.
 * @param {Table} table */
export function cameraPage(table) {
  return h(
    "div.camera-page.fill.stack",
    opener(table, "primary big"),
    h("p.muted", "Only this phone shows and says the card. For a secret one, wear earphones."),
  );
}

/**
 * @param {Table} table
 * @param {string} kind
 * @param {TakeTeam} [takeTeam]
 */
function opener(table, kind, takeTeam) {
  const label = takeTeam ? "Read it with the camera" : "Read a card";
  const onclick = () => new CameraDialog(table, takeTeam).look();
  return h(
    "button.camera-button",
    { type: "button", class: kind, onclick, "aria-label": label, "aria-haspopup": "dialog" },
    h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PICTURE })),
    h("span", label),
  );
}

class CameraDialog {
  /** @type {"looking" | "covered" | "read" | "keeping"} */
  step = "looking";
  /** @type {Card | null} */
  card = null;
  message = "";
  voiceProblem = "";
  looking = new AbortController();
  root = document.body.appendChild(document.createElement("div"));
  video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  letSleep = keepAwake();

  /**
   * @param {Table} table
   * @param {TakeTeam} [takeTeam]
   */
  constructor(table, takeTeam) {
    this.table = table;
    this.takeTeam = takeTeam;
    this.voice = openVoice(table);
    this.root.className = "camera";
    this.video.setAttribute("aria-hidden", "true");
    // A game's keys are not for here.
    this.root.addEventListener("keydown", (event) => event.stopPropagation());
  }

  async look() {
    const looking = new AbortController();
    const { signal } = looking;
    [this.looking, this.card] = [looking, null];
    this.go("looking");
    try {
      const [lens] = await Promise.all([openLens(this.video, signal), this.advise(WELCOME)]);
      this.video.classList.toggle("mirrored", lens.facesUser);
      const card = await findCard(this.table, lens, (advice) => this.advise(advice), signal);
      signal.throwIfAborted();
      this.found(card);
    } catch (error) {
      if (signal.aborted) return;
      this.go("read");
      this.tell(/** @type {Error} */ (error).message);
    } finally {
      looking.abort();
    }
  }

  /** @param {Card} card */
  found(card) {
    navigator.vibrate?.(80);
    const { seat, game } = this.table.state;
    this.card = card;
    if (card.team && this.takeTeam) {
      this.takeTeam(card.team);
      this.root.querySelector("dialog")?.close();
      const { length } = card.team.unsure;
      announce(`The names are filled in.${length ? ` I am not sure of ${length} of them.` : ""}`);
    } else if (card.is_secret && game && (seat === "host" || seat === "screen")) {
      this.go("covered");
      this.tell(NOT_FOR_THE_ROOM);
    } else this.read();
  }

  read() {
    this.go("read");
    if (this.card) this.say([...this.card.sentences, ...(this.card.scheme ? [OFFER] : [])]);
  }

  /** @param {object} kept */
  async keep(kept) {
    try {
      const { said } = await request(this.table, "keep", kept);
      this.card = null;
      this.go("read");
      this.tell(said);
      document.dispatchEvent(new Event("cardkept"));
    } catch (error) {
      this.tell(/** @type {Error} */ (error).message);
    }
  }

  /** @param {CameraDialog["step"]} step */
  go(step) {
    this.voice.hush();
    [this.step, this.message] = [step, ""];
    this.redraw();
    const first = this.root.querySelector(".camera-actions button, form input");
    if (first instanceof HTMLElement) first.focus({ preventScroll: step !== "keeping" });
  }

  /** @param {string} advice */
  async advise(advice) {
    const pause = new Promise((resolve) => setTimeout(resolve, ADVICE_MS));
    await Promise.all([this.tell(advice), pause]);
  }

  /** @param {string} message */
  tell(message) {
    this.message = message;
    this.redraw();
    return this.say([message]);
  }

  /** @param {string[]} sentences */
  async say(sentences) {
    const news = Object.assign(document.createElement("p"), { textContent: sentences.join(" ") });
    // Only the latest is kept: old advice is wrong, and an old card may be secret.
    this.root.querySelector(".news")?.replaceChildren(news);
    if (!(recalled(SPEAKS, true) && this.root.isConnected)) return;
    try {
      await this.voice.say(sentences, this.card?.team ?? null);
    } catch (error) {
      const { name, message } = /** @type {Error} */ (error);
      if (name !== "AbortError") this.voiceProblem = `I cannot speak here. ${message}`;
      this.redraw();
    }
  }

  close() {
    this.looking.abort();
    this.voice.hush();
    this.letSleep();
    this.root.remove();
  }

  redraw() {
    if (!this.root.isConnected) return;
    /** @param {boolean} speaks */
    const setSpeaking = (speaks) => {
      remember(SPEAKS, speaks);
      this.voice.hush();
    };
    const hint = "Turn it off if your screen reader speaks.";
    const content = [
      this.message && h("p.camera-message", this.message),
      ...this.content(),
      this.voiceProblem && h("p.notice.warn", this.voiceProblem),
      toggle("Speak aloud", recalled(SPEAKS, true), setSpeaking, hint),
    ];
    draw(
      this.root,
      dialog("Read a card", () => this.close(), ...content),
    );
  }

  content() {
    const { card, step } = this;
    /** @type {(label: string, onclick: () => void) => unknown} */
    const action = (label, onclick) => h("button", { type: "button", key: label, onclick }, label);
    const another = action(card || !this.message ? "Read another" : "Read a card", () => this.look());
    if (step === "looking") return [this.video];
    if (!card) return [h("div.camera-actions", another)];
    if (step === "covered") {
      return [h("div.camera-actions", action("Read it out anyway", () => this.read()), another)];
    }
    if (step === "keeping") {
      return [keepForm(card, (kept) => this.keep(kept)), action("Back", () => this.go("read"))];
    }
    /** @param {string} text */
    const line = (text) => h("li", h("button", { onclick: () => this.say([text]) }, text));
    return [
      h(
        "div.camera-actions",
        action("Repeat", () => this.read()),
        action("Stop", () => this.voice.hush()),
        another,
        (card.team || card.scheme) && action("Keep this card", () => this.go("keeping")),
      ),
      h("ol.camera-card", { "aria-label": "The card" }, card.sentences.map(line)),
    ];
  }
}
