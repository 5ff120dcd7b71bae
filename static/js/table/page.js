/** What the server has told the page, and the notice through which the page answers the player. */

import { one } from "../dom.js";

/**
 * @type {{
 *   table: string,
 *   owner: string,
 *   beads: import("../roads/beads.js").Bead[],
 *   maxBeads: number,
 *   lastStakes: Record<string, number>,
 *   maxStakeCents: number,
 *   minTotalCents: number,
 *   urls: {firstSeed: string, clearRoads: string, bets: string},
 * }}
 */
export const page = JSON.parse(one("#table-data").textContent);

/** @returns {number} Unlimited for a visitor, who cannot bet yet and should see every chip. */
export function balanceCents() {
  return Number(document.querySelector("[data-balance-cents]")?.getAttribute("data-balance-cents") ?? Infinity);
}

/** @param {string} [text] Nothing clears the notice. */
export function notify(text = "") {
  one("#notice").textContent = text;
}
