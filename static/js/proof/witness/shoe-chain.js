/** Follows each running shoe through the notes, from hand to hand and across seed pairs. It needs no seed. No DOM. */

import { readOr, readShoe } from "../verify/shapes.js";
import { isPossibleShoe, isSameShoe, shoeAfter } from "../verify/shoe.js";
import { hasRunningShoe } from "../verify/tables.js";
import { alarmOf } from "./alarms.js";

/**
 * @typedef {import("./notebook.js").SeenSeedPair} SeenSeedPair
 * @typedef {import("./notebook.js").SeenDeal} SeenDeal
 * @typedef {import("../verify/shoe.js").Shoe} Shoe
 *
 * @typedef {object} Link How one noted hand stands to those before it.
 * @property {boolean} chained The notes lead to its shoe from a whole one, so the site could not have chosen that state.
 * @property {string} [alarm]
 *
 * @typedef {object} Trail What the notes so far say of one table.
 * @property {Shoe} next The shoe that the last noted hand left.
 * @property {number} stretch The unbroken stretch of noted deals that this hand was in.
 * @property {boolean} isWhole Every hand of its shoe is noted.
 * @property {SeenSeedPair} [brokenIn] The seed pair in which a state last had to be taken on trust.
 */

/**
 * @param {SeenSeedPair[]} seedPairs One player's, oldest first.
 * @param {Record<string, {nonce: number} | undefined>} [counts] How many deals the site says each seed pair has made.
 *   Without it, another device may have played just before any rotation.
 * @returns {Map<SeenDeal, Link>} The deals at tables with a running shoe.
 */
export function followShoes(seedPairs, counts = {}) {
  /** @type {Map<SeenDeal, Link>} */
  const links = new Map();
  /** @type {Map<string, Trail>} */
  const trails = new Map();
  for (const { seen, deal, stretch } of inOrder(seedPairs, counts)) {
    const { table, nonce } = deal;
    if (!hasRunningShoe(table)) continue;
    const shoe = readOr(() => readShoe(deal.shoe));
    if (!shoe) {
      links.set(deal, { chained: false, alarm: alarmOf("shoeChanged", { nonce }) });
      continue;
    }
    const trail = trails.get(table);
    const fault = faultOf(table, shoe, trail?.next, trail?.stretch === stretch);
    // The oldest hand that is still kept remembers whether it followed from those that have made room for newer ones.
    const follows = !fault && (trail ? isSameShoe(shoe, trail.next) : (deal.chained ?? shoe.hand === 1));
    const isWhole = shoe.hand === 1 || (follows && (trail?.isWhole ?? true));
    // A site that picks one state has picked every later hand of that seed pair too, even those of the next shoe.
    const brokenIn = follows ? trail?.brokenIn : seen;
    links.set(deal, { chained: isWhole && brokenIn !== seen, alarm: fault && alarmOf(fault, { nonce }) });
    trails.set(table, { next: shoeAfter(table, shoe, deal.hands.flat()), stretch, isWhole, brokenIn });
  }
  return links;
}

/**
 * Yield the deals in the order they were dealt. A new stretch begins wherever deals without notes may lie between.
 * @param {SeenSeedPair[]} seedPairs
 * @param {Record<string, {nonce: number} | undefined>} counts
 */
function* inOrder(seedPairs, counts) {
  let stretch = 0;
  /** @type {string | undefined} The seed pair that comes next, if the last one is noted to its end. */
  let successor;
  for (const seen of seedPairs) {
    if (seen.commitment !== successor) stretch++;
    let nextNonce = 0;
    for (const deal of seen.deals.toSorted((one, other) => one.nonce - other.nonce)) {
      if (deal.nonce !== nextNonce) stretch++;
      nextNonce = deal.nonce + 1;
      yield { seen, deal, stretch };
    }
    successor = counts[seen.commitment]?.nonce === nextNonce ? seen.next : undefined;
  }
}

/**
 * @param {string} table
 * @param {Shoe} shoe
 * @param {Shoe | undefined} left The shoe that the last noted hand left.
 * @param {boolean} isNext No hand can have been dealt since that one.
 * @returns {import("./alarms.js").AlarmKind | undefined}
 */
function faultOf(table, shoe, left, isNext) {
  if ((shoe.hand === 1) !== (shoe.burn_card !== null)) return "burnChanged";
  if (left && !isSameShoe(shoe, left) && (isNext || !couldComeLater(shoe, left))) {
    if (left.hand === 1 && shoe.number === left.number - 1) return "shuffledLate";
    return left.hand > 1 && shoe.hand === 1 ? "shuffledEarly" : "shoeChanged";
  }
  return isPossibleShoe(table, shoe) ? undefined : "shoeChanged";
}

/** @type {(shoe: Shoe, earlier: Shoe) => boolean} Whether hands on another device could have led to this shoe. */
function couldComeLater(shoe, earlier) {
  if (shoe.number !== earlier.number) return shoe.number > earlier.number;
  const hasNoCardBack = [...shoe.unseen].every((count, card) => count <= earlier.unseen[card]);
  return shoe.hand > earlier.hand && shoe.cards_left < earlier.cards_left && hasNoCardBack;
}

/**
 * Say whether the shoe that a page shows before a hand is the one that the hand before left, if that hand is noted.
 * @type {(seedPairs: SeenSeedPair[], table: string, shown: Shoe) => boolean}
 */
export function agreesWithNotes(seedPairs, table, shown) {
  const before = seedPairs
    .flatMap((seen) => seen.deals)
    .findLast(
      (deal) => deal.table === table && deal.shoe?.number === shown.number && deal.shoe.hand === shown.hand - 1,
    );
  if (!before?.shoe) return isPossibleShoe(table, shown);
  return isSameShoe(shown, shoeAfter(table, before.shoe, before.hands.flat()));
}
