/** Reads what a deal's page claims, and checks that the felt on that page shows the same deal. */

import { all } from "../dom.js";
import { flag, hex64, listOf, recordOf, wholeNumber } from "../proof/verify/shapes.js";
import { clientSeed, parseJson, winner } from "../proof/witness/evidence.js";
import { readFelt } from "../proof/witness/felt.js";
import { same } from "../proof/witness/finding.js";
import { insist, only } from "../proof/witness/fragments.js";
import { hand, spot, table } from "../proof/witness/notes.js";

const cents = wholeNumber();
const side = recordOf({ cards: hand });
const wager = recordOf({ spot, stake_cents: cents, payout_cents: cents });
const claimed = recordOf({
  table,
  server_seed: hex64,
  server_seed_hash: hex64,
  client_seed: clientSeed,
  nonce: wholeNumber(),
  player: side,
  banker: side,
  winner,
  wagers: listOf(wager, { least: 1, uniqueBy: (each) => each.spot }),
  rebated: flag,
  stake_cents: cents,
  payout_cents: cents,
});

/**
 * Throws a ShapeError.
 * @param {ParentNode} page
 * @returns {{claim: import("./checks.js").Claim, beats: HTMLTemplateElement[]}}
 */
export function readClaim(page) {
  const { player, banker, ...claim } = claimed(parseJson(only(page, "#proof").dataset.claim));
  /** @type {HTMLTemplateElement[]} */
  const beats = all("#beats template", page);
  const felt = readFelt(beats);
  const staked = claim.wagers.filter((each) => each.stake_cents);
  const isAsShown =
    same([player.cards, banker.cards], felt.hands) &&
    same([claim.winner, claim.rebated], [felt.winner, felt.rebated]) &&
    claim.payout_cents - claim.stake_cents === felt.net &&
    staked.length === Object.keys(felt.paid).length &&
    staked.every((each) => String(felt.paid[each.spot]) === String([each.stake_cents, each.payout_cents]));
  insist(isAsShown, "The felt", "as claimed");
  return { claim: { ...claim, hands: felt.hands }, beats };
}
