/** The two comparisons on which the story rests. They read and store nothing, so a pretended cheat can use them too. */

import { replayDeal } from "../../proof/verify/baccarat.js";
import { sha256Hex } from "../../proof/verify/sha256.js";
import { same } from "../../proof/witness/finding.js";

/**
 * @typedef {object} Opened A deal whose envelope is open.
 * @property {string} table
 * @property {string} server_seed
 * @property {string} client_seed
 * @property {number} nonce
 * @property {number[][]} hands Player's cards and Banker's.
 * @property {{hand: number, unseen: string} | null} [shoe]
 */

/**
 * @param {Opened} deal
 * @param {string} commitment The fingerprint that was shown before the deal.
 */
export function compare({ table, server_seed: serverSeed, client_seed: clientSeed, nonce, shoe, hands }, commitment) {
  const { player, banker } = replayDeal({ table, serverSeed, clientSeed, nonce, shoe, wagers: [], rebated: false });
  const [fingerprint, workedOut] = [sha256Hex(serverSeed), [player.cards, banker.cards]];
  return { fingerprint, workedOut, printsMatch: fingerprint === commitment, cardsMatch: same(hands, workedOut) };
}
