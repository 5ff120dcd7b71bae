/** Sends and retries the requests that the markup declares with `hx-` attributes. */

import { _ } from "../words.js";
import { reportTrouble, waitInSight } from "./notice.js";
import { page } from "./page.js";
import { beatsIn } from "./stage/dealer.js";

/** @typedef {{status: number, beats: HTMLTemplateElement[], complaint: string, step?: string}} Answer */

// These statuses mean that the connection failed, or that a proxy answered for the server.
const WORTH_RETRYING = [0, 502, 503, 504];
const MAX_RETRY_MS = 5000;

document.addEventListener("htmx:configRequest", (event) => {
  const { headers, parameters, triggeringEvent } = /** @type {CustomEvent} */ (event).detail;
  // The token comes from the cookie and not from the form, because signing up in another tab replaces it.
  delete parameters.csrfmiddlewaretoken;
  headers["X-CSRFToken"] = /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "";
  headers["Ganbate-Player"] = page.owner;
  headers["Ganbate-Language"] = document.documentElement.lang;
  Object.assign(parameters, triggeringEvent?.detail?.values);
});

// A reload keeps the scroll position, so scroll to the top, where the message that explains it will be.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr } = /** @type {CustomEvent} */ (event).detail;
  if (xhr.getResponseHeader("HX-Refresh")) scrollTo({ top: 0, behavior: "instant" });
});

// htmx would let an answer put HTML anywhere. Cancel its swap, so that answers are checked before they are shown.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  if (detail.requestConfig.elt.closest("#deal-form, #seeds, #purse, #reset-visit, .reminder, .gate"))
    event.preventDefault();
});

/**
 * Wait for a request's answer. It listens to the request itself, because a swap may remove the element meanwhile.
 * @param {Event} beforeSend htmx's event of that name.
 * @returns {Promise<Answer>} With a status of 0 if the connection failed.
 */
export function answerTo(beforeSend) {
  const { xhr } = /** @type {CustomEvent} */ (beforeSend).detail;
  return new Promise((resolve) => xhr.addEventListener("loadend", () => resolve(read(xhr))));
}

/**
 * Send the request of an element that has `hx-trigger="send"`.
 * @param {HTMLElement} element
 * @param {Record<string, string>} [values] These are sent in place of the form's fields of the same names.
 * @returns {Promise<Answer>}
 */
export function send(element, values) {
  htmx.process(element); // Modules run before htmx has read the page.
  return new Promise((resolve) => {
    element.addEventListener("htmx:beforeSend", (event) => resolve(answerTo(event)), { once: true });
    htmx.trigger(element, "send", { values });
  });
}

/**
 * Send a request again and again until an answer comes. It must be one that is safe to repeat.
 * @param {HTMLElement} element
 * @param {Record<string, string>} values
 * @param {string} waitingNotice
 * @returns {Promise<Answer>}
 */
export async function sendUntilAnswered(element, values, waitingNotice) {
  for (let attempt = 0; ; attempt++) {
    const answer = await waitInSight(send(element, values), element);
    const isLost = WORTH_RETRYING.includes(answer.status);
    reportTrouble(element, isLost ? waitingNotice : undefined);
    if (!isLost) return answer;
    await backOff(attempt);
  }
}

/** @param {number} attempt From 0. */
export async function backOff(attempt) {
  await new Promise((resolve) => {
    setTimeout(resolve, Math.min(500 * 2 ** attempt, MAX_RETRY_MS));
    window.addEventListener("online", resolve, { once: true });
  });
}

/** @type {(xhr: XMLHttpRequest) => Answer} */
function read(xhr) {
  const { status, responseText } = xhr;
  if (!status) return { status, beats: [], complaint: _("The table cannot be reached. Try again.") };
  if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) {
    return { status, beats: [], complaint: responseText };
  }
  const complaint = _("The table gave an answer that makes no sense here (%(status)s). Reload the page.", { status });
  // Several free hands come as JSON, in the shape of a run's step.
  if (status === 200 && xhr.getResponseHeader("Content-Type") === "application/json") {
    return { status, beats: [], complaint, step: responseText };
  }
  return { status, beats: beatsIn(responseText), complaint };
}
