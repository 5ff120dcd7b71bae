/** Checking one deal's line of an export against the rules. */

import { replayDeal, rulesOf, settleCards } from "./baccarat.js";
import { isCount, isDealId, shouldBe, shouldEqual } from "./findings.js";
import { isObject } from "./records.js";
import { faultInShoe } from "./shoe-check.js";
import { hasRunningShoe, hasSpot, TABLES } from "./tables.js";

/** @typedef {import("./findings.js").Fault} Fault */

const MAX_STAKE_CENTS = 10_000_000;
const UTC_TIME = /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|\+00:00)$/;

/** @type {(field: string, wanted: string, found: unknown) => Fault} */
const misshapen = (field, wanted, found) => [field, shouldBe(wanted, found)];

/**
 * Return the first fault in a deal's terms: the fields without which it cannot be worked out.
 * @param {any} deal
 * @returns {Fault | null}
 */
export function faultInTerms({ id, nonce, table, created_at, rebated, balance_cents, wagers, shoe }) {
  if (!isCount(nonce)) return misshapen("nonce", "a whole number from 0", nonce);
  if (!TABLES.has(table)) return misshapen("table", [...TABLES.keys()].join(" or "), table);
  if (typeof created_at !== "string" || !UTC_TIME.test(created_at)) {
    return misshapen("created_at", "an ISO 8601 time in UTC", created_at);
  }
  if (typeof rebated !== "boolean") return misshapen("rebated", "true or false", rebated);
  if (rebated && !rulesOf(table).rebate) return misshapen("rebated", "false, since this table pays no rebate", rebated);
  if (!isCount(balance_cents)) return misshapen("balance_cents", "whole cents from 0", balance_cents);
  if (!isDealId(id)) return misshapen("id", "a UUID in lower case", id);
  const inShoe = faultInShoe(table, shoe);
  if (inShoe) return inShoe;
  // A free hand has no wagers, and only a running shoe deals one.
  if (!Array.isArray(wagers) || !(wagers.length || hasRunningShoe(table)))
    return misshapen("wagers", "a list of wagers", wagers);
  const covered = new Set();
  for (const [index, wager] of wagers.entries()) {
    if (typeof wager?.spot !== "string" || !hasSpot(table, wager.spot) || covered.has(wager.spot)) {
      return misshapen(`wagers[${index}].spot`, "a spot of this table with no other wager", wager?.spot);
    }
    covered.add(wager.spot);
    if (!isCount(wager.stake_cents, MAX_STAKE_CENTS)) {
      return misshapen(`wagers[${index}].stake_cents`, `whole cents from 0 to ${MAX_STAKE_CENTS}`, wager.stake_cents);
    }
  }
  const bothSides = covered.has("player") && covered.has("banker");
  return bothSides ? misshapen("wagers", "on player or banker, not both", [...covered]) : null;
}

/**
 * @param {any} deal A deal whose terms have no fault.
 * @param {{serverSeed: string, clientSeed: string} | null} seeds Without them the cards are taken as shown,
 *   and all that follows from the cards is still checked.
 * @returns {Fault[]}
 */
export function faultsInOutcome(deal, seeds) {
  for (const side of ["player", "banker"]) {
    if (!isObject(deal[side])) return [misshapen(side, "a hand", deal[side])];
    const { cards } = deal[side];
    if (!Array.isArray(cards) || ![2, 3].includes(cards.length) || !cards.every((card) => isCount(card, 51))) {
      return [misshapen(`${side}.cards`, "two or three cards from 0 to 51", cards)];
    }
  }
  const { table, nonce, wagers, rebated, player, banker, shoe } = deal;
  // Card 0 stands in for a third card not shown. If the rules draw it, the hands will differ.
  const cards = [0, 1, 2, 3, 4, 5].map((place) => (place % 2 ? banker : player).cards[place >> 1] ?? 0);
  const redealt = seeds && replayDeal({ table, nonce, wagers, rebated, shoe, ...seeds });
  if (redealt && redealt.burnCard !== (shoe?.burn_card ?? null)) {
    return [["shoe.burn_card", shouldEqual(redealt.burnCard, shoe.burn_card)]];
  }
  const right = redealt ?? settleCards({ table, cards, wagers, rebated });

  /** @type {Fault[]} */
  const faults = [];
  /** @type {(field: string, expected: unknown, found: unknown) => void} */
  const compare = (field, expected, found) => {
    const same = Array.isArray(expected) ? String(expected) === String(found) : expected === found;
    if (!same) faults.push([field, shouldEqual(expected, found)]);
  };
  compare("player.cards", right.player.cards, player.cards);
  compare("player.points", right.player.points, player.points);
  compare("banker.cards", right.banker.cards, banker.cards);
  compare("banker.points", right.banker.points, banker.points);
  compare("winner", right.winner, deal.winner);
  for (const [index, wager] of right.wagers.entries()) {
    compare(`wagers[${index}].payout_cents`, wager.payout_cents, wagers[index].payout_cents);
  }
  compare("stake_cents", right.stake_cents, deal.stake_cents);
  compare("payout_cents", right.payout_cents, deal.payout_cents);
  // No stake exceeds the balance, so at least the payout is left afterwards.
  if (!faults.length && deal.balance_cents < deal.payout_cents) {
    return [misshapen("balance_cents", "no less than payout_cents", deal.balance_cents)];
  }
  return faults;
}
