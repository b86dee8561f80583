// Correcting a card that was read, and keeping it with the owner's others.

import { h } from "../dom.js";
import { choice, field } from "../parts.js";

/** @typedef {import("./requests.js").Card} Card */

const UNSURE = "I am not sure of this one. Check it.";
const SIDES = [
  ["senior", "Senior"],
  ["junior", "Junior"],
];

/**
 * @param {Card} card
 * @param {(kept: object) => void} keep
 */
export function keepForm({ team, scheme }, keep) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    const kept = { ...Object.fromEntries(form), names: form.getAll("name") };
    keep({ ...kept, type: team ? "team" : "scheme", side: team?.side ?? "senior" });
  };
  const fields = team ? teamFields(team) : scheme && schemeFields(scheme);
  return h("form.stack", { onsubmit }, fields, h("button.primary", "Keep it"));
}

/** @param {import("./requests.js").Team} team */
function teamFields(team) {
  /** @param {string} side */
  const turnTo = (side) => Object.assign(team, { side });
  const names = team.names.map((name, index) =>
    text(`Number ${index + 1}`, "name", name, team.unsure.includes(index + 1) ? UNSURE : null),
  );
  return [
    text("Nation", "nation", team.nation, null),
    choice("Side", "seen-side", SIDES, team.side ?? "senior", turnTo),
    h("div.columns", names),
  ];
}

/** @param {import("./requests.js").Scheme} scheme */
function schemeFields({ board, moves }) {
  return [
    text("Tokens and squares", "moves", moves, "Along the yellow line, ending with the shooter."),
    text("Pitch", "board", board, "Squares across, then from goal to goal."),
  ];
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string} value
 * @param {string | null} hint
 */
function text(label, name, value, hint) {
  const props = { name, value, required: true, maxlength: 200, autocomplete: "off" };
  return field(label, h("input", { ...props, spellcheck: false }), hint);
}
