/** Reads what a deal's page claims, and checks that the felt on that page shows the same deal. */

import { all } from "../dom.js";
import { flag, hex64, listOf, nullOr, optional, readShoe, recordOf, wholeNumber } from "../proof/verify/shapes.js";
import { isPossibleShoe } from "../proof/verify/shoe.js";
import { hasRunningShoe, hasSpot } from "../proof/verify/tables.js";
import { clientSeed, parseJson, winner } from "../proof/witness/evidence.js";
import { readFelt } from "../proof/witness/felt.js";
import { same } from "../proof/witness/finding.js";
import { insist, only } from "../proof/witness/fragments.js";
import { hand, spot, table } from "../proof/witness/notes.js";

const cents = wholeNumber();
const side = recordOf({ cards: hand });
const wager = recordOf({ spot, stake_cents: cents, payout_cents: cents });
const recorded = recordOf({
  table,
  server_seed: hex64,
  server_seed_hash: hex64,
  client_seed: clientSeed,
  nonce: wholeNumber(),
  player: side,
  banker: side,
  winner,
  wagers: listOf(wager, { uniqueBy: (each) => each.spot }),
  rebated: flag,
  stake_cents: cents,
  payout_cents: cents,
  shoe: optional(readShoe),
  hand_before: optional(nullOr(recordOf({ shoe: readShoe, cards: listOf(wholeNumber(0, 51), { least: 4, most: 6 }) }))),
});

/** @type {import("../proof/verify/shapes.js").Reader<import("./checks.js").Claim>} */
export const claimed = (value, path) => {
  const { player, banker, ...claim } = recorded(value, path);
  const hasItsSpots = claim.wagers.every((each) => hasSpot(claim.table, each.spot));
  // Only a shoe table deals free hands.
  const fitsItsShoe = hasRunningShoe(claim.table) ? claim.shoe : !claim.shoe && claim.wagers.length;
  insist(hasItsSpots && fitsItsShoe, "A deal", "one that its table can make");
  insist(!claim.shoe || isPossibleShoe(claim.table, claim.shoe), "The shoe", "one that some hands could leave");
  return { ...claim, hands: [player.cards, banker.cards] };
};

/**
 * Throws a ShapeError.
 * @param {ParentNode} page
 * @returns {{claim: import("./checks.js").Claim, beats: HTMLTemplateElement[]}}
 */
export function readClaim(page) {
  const claim = claimed(parseJson(only(page, "#proof").dataset.claim));
  /** @type {HTMLTemplateElement[]} */
  const beats = all("#beats template", page);
  const felt = readFelt(beats);
  const staked = claim.wagers.filter((each) => each.stake_cents);
  const isAsShown =
    same([claim.hands, claim.shoe ?? null], [felt.hands, felt.shoe]) &&
    same([claim.winner, claim.rebated], [felt.winner, felt.rebated]) &&
    claim.payout_cents - claim.stake_cents === felt.net &&
    staked.length === Object.keys(felt.paid).length &&
    staked.every((each) => String(felt.paid[each.spot]) === String([each.stake_cents, each.payout_cents]));
  insist(isAsShown, "The felt", "as claimed");
  return { claim, beats };
}
