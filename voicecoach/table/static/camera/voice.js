// Speaking on this device, in the table's voice. A browser's own voices may be online ones.

import { muteMicrophone } from "../microphone.js";
import { request } from "./requests.js";

const ECHO_MS = 400;

/** Call it in a tap: Safari lets an element play later only if it was loaded in one.
 * @param {{ token: string }} table */
export function openVoice(table) {
  const audio = new Audio();
  audio.load();
  /** @type {Map<string, Promise<Blob>>} */
  const sounds = new Map();
  let turn = 0;
  let endSentence = () => {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let unmuting;

  /**
   * @param {string} text
   * @param {object | null} team
   */
  function sound(text, team) {
    const made = sounds.get(text) ?? request(table, "say", { text, team });
    sounds.set(text, made);
    made.catch(() => sounds.delete(text));
    return made;
  }

  /** @param {Blob} wav */
  async function play(wav) {
    const address = URL.createObjectURL(wav);
    clearTimeout(unmuting);
    muteMicrophone(true);
    await new Promise((resolve, reject) => {
      endSentence = () => resolve(null);
      audio.src = address;
      audio.onended = endSentence;
      // A phone call pauses it for good.
      audio.onpause = () => audio.paused && endSentence();
      audio.play().catch(reject);
    }).finally(() => {
      URL.revokeObjectURL(address);
      unmuting = setTimeout(() => muteMicrophone(false), ECHO_MS);
    });
  }

  function hush() {
    turn += 1;
    audio.pause();
    endSentence();
  }

  return {
    hush,

    /**
     * In place of whatever was being said.
     * @param {string[]} sentences
     * @param {object | null} team Whose names are in them.
     */
    async say(sentences, team) {
      hush();
      const own = turn;
      for (const [index, text] of sentences.entries()) {
        const wav = await sound(text, team);
        if (own !== turn) return;
        if (sentences[index + 1]) sound(sentences[index + 1], team);
        await play(wav);
        if (own !== turn) return;
      }
    },
  };
}
