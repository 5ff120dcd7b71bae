/** The proof on a deal's page. The felt and the amounts are drawn again from what was checked. */

import { formatCoins } from "../amounts.js";
import { all } from "../dom.js";
import { swapIn } from "../felt/stage/dealer.js";
import { showChecks, showFinding } from "../proof/witness/finding.js";
import { findingOf } from "./checks.js";

/** @param {import("./checks.js").Proof} proof */
export function showProof({ shown, checks }) {
  if (shown) {
    for (const part of all("[data-swept]")) part.replaceChildren();
    shown.beats.forEach(swapIn);
    const { wagers, stake_cents, payout_cents } = shown.claim;
    const amounts = [...wagers, { stake_cents, payout_cents }].flatMap((row) => [row.stake_cents, row.payout_cents]);
    for (const [index, cell] of all("[data-amount]").entries()) cell.textContent = formatCoins(amounts[index]);
  }
  showChecks(checks);
  showFinding(findingOf(checks));
}
