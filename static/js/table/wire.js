/** Posts to the server through htmx, again and again if the answer is lost. */

import { make } from "../dom.js";
import { beatsIn } from "../stage/dealer.js";
import { notify } from "./page.js";

/** @typedef {{status: number, beats: HTMLTemplateElement[], complaint: string}} Answer */

// Nothing came back, or something in front of the table answered in its place.
const WORTH_RETRYING = [0, 502, 503, 504];
const MAX_RETRY_MS = 5000;

/**
 * @param {string} url
 * @param {URLSearchParams | Record<string, string>} values
 * @returns {Promise<Answer>} With a status of 0 if the connection failed.
 */
export async function post(url, values) {
  // htmx queues requests that share a source, and would drop all but the last.
  const source = document.body.appendChild(make("div", { hidden: "" }));
  /** @type {Answer} */
  let answer = { status: 0, beats: [], complaint: "The table cannot be reached. Try again." };
  const fields = new URLSearchParams(values);
  // From the cookie, not the page: signing up in another tab replaces it.
  const token = /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "";
  await htmx
    .ajax("post", url, {
      source,
      values: Object.fromEntries([...fields.keys()].map((name) => [name, fields.getAll(name)])),
      headers: { "X-CSRFToken": token },
      handler: (_source, { xhr }) => {
        answer = read(xhr);
      },
    })
    .catch(() => {});
  source.remove();
  return answer;
}

/**
 * Only for requests that are safe to repeat.
 * @param {string} url
 * @param {Record<string, string>} values
 * @param {string} waitingNotice
 * @returns {Promise<Answer>}
 */
export async function postUntilAnswered(url, values, waitingNotice) {
  for (let attempt = 0; ; attempt++) {
    const answer = await post(url, values);
    if (!WORTH_RETRYING.includes(answer.status)) {
      if (attempt) notify();
      return answer;
    }
    if (!attempt) notify(waitingNotice);
    await new Promise((resolve) => {
      setTimeout(resolve, Math.min(500 * 2 ** attempt, MAX_RETRY_MS));
      window.addEventListener("online", resolve, { once: true });
    });
  }
}

/**
 * @param {XMLHttpRequest} xhr
 * @returns {Answer}
 */
function read(xhr) {
  const { status, responseText } = xhr;
  if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) {
    return { status, beats: [], complaint: responseText };
  }
  const complaint = `The table gave an answer that makes no sense here (${status}). Reload the page.`;
  return { status, beats: beatsIn(responseText), complaint };
}
