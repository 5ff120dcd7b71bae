/** Checking one deal of a room, whose record holds its whole proof. `ganbate verify` must find the same. */

import { faultInTerms, faultsInOutcome } from "./deal.js";
import { isCount, isHex, shouldBe, shouldEqual } from "./findings.js";
import { sha256Hex } from "./sha256.js";

const LAST_SEAT = 20;

/**
 * Find a deal's faults. If a seed is wrong, the cards are taken as shown, so that it is reported only once.
 * @param {any} deal
 * @returns {import("./findings.js").Fault[]}
 */
export function faultsInRoomDeal(deal) {
  /** @type {import("./findings.js").Fault[]} */
  const faults = [];
  const { server_seed: serverSeed, client_seed: clientSeed } = deal;
  if (!isHex(serverSeed) || sha256Hex(serverSeed) !== deal.server_seed_hash) {
    faults.push(["server_seed", shouldBe("the seed whose SHA-256 is server_seed_hash", serverSeed)]);
  }
  const inRoster = faultInRoster(deal.roster);
  faults.push(...(inRoster ? [inRoster] : faultsInShares(deal)));
  const seeds = faults.length ? null : { serverSeed, clientSeed };
  const inTerms = faultInTerms(deal);
  if (inTerms) return [...faults, inTerms];
  if (deal.rebated) faults.push(["rebated", "is true, but a room's deal gets no rebate"]);
  return [...faults, ...faultsInOutcome(deal, seeds)];
}

/**
 * @param {{roster: {share?: string | null}[]}} deal A deal with no fault.
 * @returns {boolean}
 */
export const hasShareLeftOut = (deal) => deal.roster.some((entry) => !entry.share);

/**
 * @param {any} deal A deal with no fault.
 * @returns {string}
 */
export const ownShare = (deal) => deal.roster.find((/** @type {any} */ entry) => entry.seat === deal.seat).share;

/** @type {(roster: any) => import("./findings.js").Fault | null} */
function faultInRoster(roster) {
  if (!Array.isArray(roster) || !roster.length) return ["roster", shouldBe("a list of seats", roster)];
  for (const [index, entry] of roster.entries()) {
    if (!isCount(entry?.seat, LAST_SEAT) || entry.seat <= (roster[index - 1]?.seat ?? 0)) {
      return [`roster[${index}].seat`, shouldBe(`a seat from 1 to ${LAST_SEAT}, in rising order`, entry?.seat)];
    }
    const { share_hash: shareHash, share = null } = entry;
    if (!isHex(shareHash)) return [`roster[${index}].share_hash`, shouldBe("64 lower-case hex digits", shareHash)];
    if (share !== null && (!isHex(share) || sha256Hex(share) !== shareHash)) {
      return [`roster[${index}].share`, shouldBe("the share whose SHA-256 is share_hash", share)];
    }
  }
  return null;
}

/**
 * @param {{seat: unknown, client_seed: unknown, roster: {seat: number, share?: string | null}[]}} deal
 * @returns {Generator<import("./findings.js").Fault>}
 */
function* faultsInShares({ seat, client_seed: found, roster }) {
  const arrived = roster.filter((entry) => entry.share);
  if (!arrived.some((entry) => entry.seat === seat)) {
    yield ["seat", shouldBe("a seat of the roster whose share is in", seat)];
  }
  const clientSeed = sha256Hex(arrived.map((entry) => entry.share).join(":"));
  if (arrived.length && found !== clientSeed) yield ["client_seed", shouldEqual(clientSeed, found)];
}
