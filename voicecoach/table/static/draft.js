// The set-up that this tab is filling in, kept over a reload: its game, and `table.local.choices`.

const NAME = "voicecoach-draft";

let kept = read();

/** @returns {{game?: string | null, choices?: object}} */
function read() {
  try {
    return JSON.parse(sessionStorage.getItem(NAME) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

export function draftedGame() {
  return kept.game ?? null;
}

/**
 * Call it before each drawing. The first one of the set-up gets its choices back.
 * @param {{state: any, chosen: string | null, local: {choices?: object}}} table
 */
export function keepDraft({ state, chosen, local }) {
  if (state.seat !== "host") return;
  if (chosen && chosen === kept.game) local.choices ??= kept.choices;
  kept = chosen ? { game: chosen, choices: local.choices } : {};
  try {
    sessionStorage.setItem(NAME, JSON.stringify(kept));
  } catch {
    // A browser may forbid storage, and then a reload starts afresh.
  }
}
