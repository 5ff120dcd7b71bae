/** The ring that counts down the time to bet, on a phone or on a screen. */

import { one } from "../dom.js";

export const TICK_MS = 250;
const LAST_SECONDS = 5;
// The site waits three seconds for shares, and the rest allows for a slow link.
const OVERDUE_MS = 10_000;

/** @type {(deadline: number | undefined) => boolean} Whether the cards should have come by now. */
export const isOverdue = (deadline) => Date.now() - (deadline ?? Infinity) > OVERDUE_MS;

/**
 * @param {number | undefined} deadline It is undefined until the first wager starts the clock.
 * @param {number} wholeSeconds The room's time to bet.
 * @returns {boolean} Whether these are the last seconds.
 */
export function drawRing(deadline, wholeSeconds) {
  // While a screen shows the last round, the deadline is further off than a whole clock.
  const seconds = Math.min(Math.max(((deadline ?? Infinity) - Date.now()) / 1000, 0), wholeSeconds);
  const clock = one("#clock");
  clock.dataset.state = deadline === undefined ? "waiting" : seconds <= LAST_SECONDS ? "ending" : "betting";
  clock.style.setProperty("--left", String(seconds / wholeSeconds));
  one("b", clock).textContent = String(Math.ceil(seconds));
  return clock.dataset.state === "ending";
}
