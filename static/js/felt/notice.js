/** The notice on the felt. Troubles, news and hints are kept apart, so that a hint never erases bad news. */

import { one } from "../dom.js";
import { _ } from "../words.js";

const HINT_MS = 3000;
const SLOW_ANSWER_MS = 1000;

/** @type {Map<unknown, string>} */
const troubles = new Map();
let [news, passing] = ["", ""];
/** @type {Element | null | undefined} */
let newsLink;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let hintTimer;

function draw() {
  const latest = passing || news;
  // Leave out any trouble that the latest message or the table's sign already mentions.
  const told = `${latest} ${document.querySelector("[data-barred]")?.textContent ?? ""}`.toLowerCase();
  const untold = [...new Set(troubles.values())].filter((text) => !told.includes(text.toLowerCase()));
  one("#notice").textContent = [...untold, latest].join(" ").trim();
  if (newsLink && !passing) one("#notice").append(" ", newsLink);
}

/**
 * @param {string} [text] A notice that stays until the player's next move. With no text, it is cleared.
 * @param {Element | null} [link] A link to follow the text.
 */
export function notify(text = "", link = null) {
  [news, passing, newsLink] = [text, "", link];
  draw();
}

/** @param {string} text The notice to clear, if it is still the one on show. */
export function retract(text) {
  if (text && news === text) notify();
}

/** @param {string} text A hint, which disappears by itself. */
export function hint(text) {
  passing = text;
  clearTimeout(hintTimer);
  hintTimer = setTimeout(() => passing && hint(""), HINT_MS);
  draw();
}

/**
 * @param {unknown} source Whatever is in trouble. Only a later call for the same source takes the text away.
 * @param {string} [text] With no text, the trouble is over.
 */
export function reportTrouble(source, text) {
  if (troubles.get(source) === text) return;
  if (text) troubles.set(source, text);
  else troubles.delete(source);
  draw();
}

/**
 * Say that the table is waiting, if an answer is slow to come.
 * @template Answer
 * @param {Promise<Answer>} answer
 * @param {unknown} [source] What is waited for. If it is already in trouble, its own text stays.
 * @returns {Promise<Answer>}
 */
export async function waitInSight(answer, source = answer) {
  if (troubles.has(source)) return answer;
  const timer = setTimeout(reportTrouble, SLOW_ANSWER_MS, source, _("Waiting for the table to answer…"));
  return answer.finally(() => {
    clearTimeout(timer);
    reportTrouble(source);
  });
}
