// Looking after the history from the set-up: renaming or deleting a coach, and a file that won't open.

import { h } from "../dom.js";
import { textInput } from "../form.js";
import { button, dialog, field, panel } from "../parts.js";

/** @type {(label: string, onclick: () => void, props?: any) => unknown} */
const action = button;

/**
 * The history's answer, as it has stood since the last change.
 * @param {any} table
 * @param {object} [question]
 */
export function asked(table, question = {}) {
  return table.asked({ ...question, changes: table.local.changes });
}

/**
 * @param {any} table
 * @param {object} request
 * @param {(answer: any) => void} [done]
 */
function change(table, request, done) {
  const changed = (/** @type {unknown} */ answer) => {
    done?.(answer);
    Object.assign(table.local, { changes: (table.local.changes ?? 0) + 1, editing: null });
    table.redraw();
  };
  table.attempt(table.ask("drills", request).then(changed));
}

/**
 * @param {any} table
 * @param {{problem: string, is_damaged: boolean}} answer
 */
export function unusableHistory(table, { problem, is_damaged }) {
  return panel(
    "The training history cannot be opened",
    { class: "drill-problem" },
    h("p.notice.bad", { role: "alert" }, problem),
    is_damaged && h("p", "If you start afresh, the damaged file is kept beside the new one."),
    h(
      "div.row",
      action("Try again", () => change(table, {}), { kind: "primary" }),
      is_damaged && action("Start afresh", () => change(table, { start_afresh: true })),
    ),
  );
}

/**
 * @param {any} table
 * @param {string} profile
 * @param {(name: string | null) => void} choose is given the new name, or null once deleted
 */
export function coachEditor(table, profile, choose) {
  const edit = (/** @type {object | null} */ editing) => {
    table.local.editing = editing;
    table.redraw();
  };
  const { editing } = table.local;
  /** @param {Event} event */
  const rename = (event) => {
    event.preventDefault();
    change(table, { profile, rename: editing.name }, choose);
  };
  const renaming = () =>
    h(
      "form.stack",
      { onsubmit: rename },
      field("New name", textInput(editing.name, (/** @type {string} */ name) => edit({ name }), { required: true })),
      h("button.primary", "Save the name"),
    );
  const deleting = () => [
    h("p", "Every star, level and attempt of theirs goes too. This cannot be undone."),
    h(
      "div.row",
      action(`Keep ${profile}`, () => edit(null), { kind: "primary" }),
      action("Delete for ever", () => change(table, { profile, delete: true }, choose), { kind: "danger" }),
    ),
  ];
  return h(
    "div.row",
    action("Rename", () => edit({ name: profile })),
    action("Delete", () => edit({ deletes: true })),
    editing &&
      dialog(
        editing.deletes ? `Delete ${profile}?` : `Rename ${profile}`,
        () => edit(null),
        editing.deletes ? deleting() : renaming(),
      ),
  );
}
