// The camera's requests to the table, which answers only this page.

/** @typedef {{ nation: string, side: string | null, names: string[], unsure: number[] }} Team */
/** @typedef {{ board: string, moves: string }} Scheme */
/**
 * @typedef {object} Card
 * @property {string[]} sentences
 * @property {number} doubts
 * @property {boolean} is_secret
 * @property {Team | null} team
 * @property {Scheme | null} scheme
 */

/**
 * Gives sound as a Blob, and anything else as an object. A refusal is thrown.
 * @param {{ token: string }} table
 * @param {"aim" | "read" | "say" | "keep"} job
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function request(table, job, body, signal) {
  const response = await fetch(`/camera/${job}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${table.token}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Error("The table cannot be reached just now.");
  });
  if (!response.ok) throw new Error(await response.text());
  if (response.headers.get("Content-Type") === "audio/wav") return response.blob();
  const answer = await response.json();
  if (answer.problem) throw new Error(answer.problem);
  return answer;
}
