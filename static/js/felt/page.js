/** What the server has told the page. */

import { one } from "../dom.js";

/**
 * @type {{
 *   table: string,
 *   shoe?: import("../proof/verify/shoe.js").Shoe | null,
 *   owner: string,
 *   beads: import("./roads/beads.js").Bead[],
 *   cursor: number,
 *   whole: boolean,
 *   batchDeals: number,
 *   maxBeads: number,
 *   lastStakes: Record<string, number>,
 *   maxStakeCents: number,
 *   minTotalCents: number,
 *   urls: {bets: string, socket: string},
 * }}
 */
export const page = JSON.parse(one("#table-data").textContent);

/** @returns {number} The balance. A visitor's is unlimited, since they cannot bet yet and should see every chip. */
export function balanceCents() {
  return Number(document.querySelector("[data-balance-cents]")?.getAttribute("data-balance-cents") ?? Infinity);
}
