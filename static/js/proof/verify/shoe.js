/** How a running shoe moves from hand to hand. No DOM. */

import { countOf, rulesOf } from "./baccarat.js";

/** @typedef {ReturnType<typeof import("./shapes.js").readShoe>} Shoe A shoe as it stood before one hand. */

/** @type {(table: string, number?: number) => Shoe} */
export function newShoe(table, number = 1) {
  const { decks } = rulesOf(table);
  return { number, hand: 1, unseen: String(decks).repeat(52), cards_left: decks * 52, burn_card: null };
}

/** @type {(table: string, shoe: Shoe) => boolean} */
export const isLastHand = (table, shoe) => shoe.cards_left <= (rulesOf(table).cut ?? 0);

/** @type {(burnCard: number) => number} */
export const cardsBurntBy = (burnCard) => countOf(burnCard) || 10;

/**
 * @param {string} table
 * @param {Shoe} shoe With its burn card, if this was hand 1.
 * @param {number[]} cards Those of both hands.
 * @returns {Shoe} The shoe before the next hand.
 */
export function shoeAfter(table, shoe, cards) {
  if (isLastHand(table, shoe)) return newShoe(table, shoe.number + 1);
  const seen = shoe.burn_card === null ? cards : [...cards, shoe.burn_card];
  const unseen = [...shoe.unseen].map(Number);
  for (const card of seen) unseen[card]--;
  const left = shoe.cards_left - seen.length - (shoe.burn_card === null ? 0 : cardsBurntBy(shoe.burn_card));
  return { number: shoe.number, hand: shoe.hand + 1, unseen: unseen.join(""), cards_left: left, burn_card: null };
}

/** @type {(one: Shoe, other: Shoe) => boolean} The burn card is left aside, since it is drawn with the hand. */
export const isSameShoe = (one, other) =>
  one.number === other.number &&
  one.hand === other.hand &&
  one.unseen === other.unseen &&
  one.cards_left === other.cards_left;

/**
 * Say whether some run of hands could have left a shoe so. It is all that can be asked where the hand before is unknown.
 * @type {(table: string, shoe: Shoe) => boolean}
 */
export function isPossibleShoe(table, shoe) {
  if (shoe.hand === 1) return isSameShoe(shoe, newShoe(table, shoe.number));
  const { decks, cut = 0 } = rulesOf(table);
  const counts = [...shoe.unseen].map(Number);
  const unseen = counts.reduce((total, count) => total + count);
  const [burnt, dealt, hands] = [unseen - shoe.cards_left, decks * 52 - unseen - 1, shoe.hand - 1];
  const fitsHands = 4 * hands <= dealt && dealt <= 6 * hands && shoe.cards_left + 6 > cut;
  return shoe.burn_card === null && Math.max(...counts) <= decks && burnt >= 1 && burnt <= 10 && fitsHands;
}
