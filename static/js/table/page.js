/** What the server has told the page, and the notice through which the page answers the player. */

import { one } from "../dom.js";

const HINT_MS = 3000;

/**
 * @type {{
 *   table: string,
 *   owner: string,
 *   beads: import("../roads/beads.js").Bead[],
 *   cursor: number,
 *   maxBeads: number,
 *   lastStakes: Record<string, number>,
 *   maxStakeCents: number,
 *   minTotalCents: number,
 *   urls: {firstSeed: string, clearRoads: string, bets: string, auto: string, autoScript: string, socket: string},
 * }}
 */
export const page = JSON.parse(one("#table-data").textContent);

/** @returns {number} Unlimited for a visitor, who cannot bet yet and should see every chip. */
export function balanceCents() {
  return Number(document.querySelector("[data-balance-cents]")?.getAttribute("data-balance-cents") ?? Infinity);
}

/** @returns {string} The active commitment, as the page shows it. */
export function commitment() {
  return one("[data-commitment]").textContent;
}

/** @param {string} [text] Stays until the player's next move. With no text, the notice is cleared. */
export function notify(text = "") {
  one("#notice").textContent = text;
}

/** @param {string} text A notice that goes by itself. */
export function hint(text) {
  notify(text);
  setTimeout(() => one("#notice").textContent === text && notify(), HINT_MS);
}
