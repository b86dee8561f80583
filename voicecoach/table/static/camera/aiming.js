// Talking a hand into aiming at a card, and taking the picture once it has.

import { request } from "./requests.js";

/** @typedef {import("./requests.js").Card} Card */

const [AIMING_SIZE, READING_SIZE] = [640, 1920];
const FRAME_MS = 300;
const REMINDER_MS = 4000;
// A patterned table can mislead the advice, so after this long the picture is tried anyway.
const INSISTING_MS = 5000;
const GIVING_UP_MS = 90_000;
// An unsure reading is given only as the best of this many.
const TRIES = 3;

/** @type {Record<string, string>} */
const ADVICE = {
  dark: "More light, please.",
  empty: "I see no card yet. Try about a hand's length away.",
  small: "Closer.",
  large: "Further away.",
  blurred: "Hold still. If you are close, move back a little.",
  crowded: "One card at a time, please.",
  unread: "I could not read that. Try the other side, or a plainer background.",
  unsure: "Nearly. Tilt the card a little, and I will look again.",
};
/** By the side of the picture that cuts the card off.
 * @type {Record<string, string>} */
const MOVE_THE_PHONE = {
  left: "Move the phone left.",
  right: "Move the phone right.",
  top: "Move the phone towards its top edge.",
  bottom: "Move the phone towards its bottom edge.",
};
/** A camera that faces its user has their right on its left.
 * @type {Record<string, string>} */
const MOVE_THE_CARD = {
  left: "Move the card left.",
  right: "Move the card right.",
  top: "Lower the card.",
  bottom: "Raise the card.",
};

/**
 * @param {{ token: string }} table
 * @param {{ facesUser: boolean, frame: (size: number) => Promise<Blob> }} lens
 * @param {(advice: string) => Promise<void>} advise Settles when it has been said.
 * @param {AbortSignal} signal
 * @returns {Promise<Card>}
 */
export async function findCard(table, lens, advise, signal) {
  const words = { ...ADVICE, ...(lens.facesUser ? MOVE_THE_CARD : MOVE_THE_PHONE) };
  const began = performance.now();
  /** @type {Card[]} */
  const unsure = [];
  let [advised, advisedAt, triedAt] = ["", 0, began];
  while (unsure.length < TRIES && performance.now() - began < GIVING_UP_MS) {
    let { fault } = await request(table, "aim", await lens.frame(AIMING_SIZE), signal);
    if (fault === "empty") triedAt = performance.now();
    if (!fault || performance.now() - triedAt > INSISTING_MS) {
      if (!fault) await advise("Hold still.");
      const picture = await lens.frame(READING_SIZE);
      // To someone who cannot see the screen, silence means that it has broken.
      const reassuring = setInterval(() => advise("Reading."), REMINDER_MS);
      const reading = await request(table, "read", picture, signal).finally(() =>
        clearInterval(reassuring),
      );
      if (!reading.fault) return reading.card;
      if (reading.card) unsure.push(reading.card);
      [fault, advised, triedAt] = [fault ?? reading.fault, "", performance.now()];
    }
    const isDue = fault !== advised || performance.now() - advisedAt > REMINDER_MS;
    if (isDue && unsure.length < TRIES) {
      await advise(words[fault]);
      [advised, advisedAt] = [fault, performance.now()];
    }
    await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    signal.throwIfAborted();
  }
  if (!unsure.length) throw new Error("I found no card that I could read, so the camera is off.");
  return unsure.reduce((best, card) => (card.doubts < best.doubts ? card : best));
}
