/** Checks that a room's shoe moves only as its hands move it. No DOM. */

import { rulesOf } from "../proof/verify/baccarat.js";
import { ShapeError } from "../proof/verify/shapes.js";
import { isPossibleShoe, isSameShoe, newShoe, shoeAfter } from "../proof/verify/shoe.js";
import { hasRunningShoe, hasSpot } from "../proof/verify/tables.js";
import { check, doubted } from "../proof/witness/finding.js";
import { _ } from "../words.js";

/**
 * @typedef {import("./messages.js").Round} Round
 * @typedef {import("../proof/verify/shoe.js").Shoe} Shoe
 * @typedef {{number: number, shoe: Shoe}} Expected How the shoe must stand before a round, going by the round before.
 */

const MOST_BURNT = 11;

/**
 * Throw a ShapeError unless the round could belong to this table.
 * @type {(table: string, round: Round) => void}
 */
export function insistOnTable(table, { shoe, bets, table: told = table }) {
  if (told !== table) throw new ShapeError("round.table", table);
  if (hasRunningShoe(table) ? !(shoe && isPossibleShoe(table, shoe)) : shoe) {
    throw new ShapeError("round.shoe", "a state that this table’s shoe can have");
  }
  if (!bets.every((bet) => bet.wagers.every(({ spot }) => hasSpot(table, spot)))) {
    throw new ShapeError("A wager", "on one of this table’s spots");
  }
}

/** @type {(table: string, round: Round) => Expected | undefined} A round with no cards leaves the shoe as it was. */
export function expectedAfter(table, { number, shoe, player, banker }) {
  if (!shoe) return undefined;
  const next = player && banker ? shoeAfter(table, shoe, [...player.cards, ...banker.cards]) : shoe;
  return { number: number + 1, shoe: next };
}

/** @type {(table: string, earlier: Shoe, later: Shoe, rounds: number) => boolean} */
function couldBecome(table, earlier, later, rounds) {
  if (later.number === earlier.number) {
    const hands = later.hand - earlier.hand;
    const gone = [...earlier.unseen].map((count, card) => Number(count) - Number(later.unseen[card]));
    const seen = gone.reduce((total, count) => total + count);
    const isBurnKept = earlier.hand === 1 || earlier.cards_left - later.cards_left === seen;
    return hands <= rounds && Math.min(...gone) >= 0 && 4 * hands <= seen && seen <= 6 * hands + 1 && isBurnKept;
  }
  const toDeal = earlier.cards_left - (rulesOf(table).cut ?? 0) - (earlier.hand === 1 ? MOST_BURNT : 0);
  return later.number > earlier.number && Math.max(Math.ceil(toDeal / 6), 0) + later.hand <= rounds;
}

/**
 * @param {string} table
 * @param {Round} round
 * @param {Expected[]} expected What the rounds that this browser knows have led it to expect, in any order.
 * @param {boolean} hasWagers A house that could set the shoe as it liked could set it against these.
 * @returns {import("../proof/witness/finding.js").Check[]}
 */
export function checkShoe(table, { number, shoe }, expected, hasWagers) {
  if (!shoe) return [];
  const known = [{ number: 0, shoe: newShoe(table) }, ...expected].filter((each) => each.number <= number);
  // A shoe waits unmoved while a tournament has the room at another table.
  const isChained = known.some((each) => each.number === number || isSameShoe(each.shoe, shoe));
  const fits = known.every((each) =>
    each.number === number ? isSameShoe(each.shoe, shoe) : couldBecome(table, each.shoe, shoe, number - each.number),
  );
  const unchained = _("This browser did not see the round before, so it takes the shoe’s cards as given.");
  if (fits && !isChained && hasWagers) return [doubted(unchained)];
  const passed = isChained ? _("The shoe is as the hands before left it.") : unchained;
  return [check(fits, passed, _("The shoe is not as the hands before left it."))];
}
