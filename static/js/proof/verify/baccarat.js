/** Ganbate baccarat, written from the published rules. It shares no code with the server that deals. */

import { hmacSha256, wordAt } from "./sha256.js";

/**
 * @typedef {{cards: number[], points: number}} Hand
 * @typedef {{spot: string, stake_cents: number}} Wager
 * @typedef {{player: Hand, banker: Hand, winner: string}} Hands
 * @typedef {Hands & {
 *   cards: number[], wagers: (Wager & {payout_cents: number})[], stake_cents: number, payout_cents: number,
 * }} Replay
 * @typedef {{
 *   shoe: number, player: number, banker: number, tie: number, pair: number, eitherPair: number, perfectPair: number,
 *   perfectBy: (card: number) => number, bonusNatural: number, bonusByMargin: Record<number, number>,
 * }} Rules
 */

// A card is 0 to 51. Ranks run 2 … 10, J, Q, K, A, and suits ♠ ♥ ♦ ♣.
/** @type {(card: number) => number} */
export const rankOf = (card) => card % 13;
/** @type {(card: number) => number} */
export const suitOf = (card) => Math.floor(card / 13);
/** @type {(card: number) => number} */
const colourOf = (card) => [0, 1, 1, 0][suitOf(card)];
/** @type {(card: number) => number} */
const countOf = (card) => [2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 1][rankOf(card)];
/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
/** @type {(cards: number[]) => Hand} */
const handOf = (cards) => ({ cards, points: sum(cards.map(countOf)) % 10 });
/** @type {(hand: Hand) => boolean} */
const isNatural = (hand) => hand.cards.length === 2 && hand.points >= 8;
/** @type {(hand: Hand) => boolean} */
const isPair = ({ cards }) => rankOf(cards[0]) === rankOf(cards[1]);

// Every price is the whole return, stake included, in hundredths: 195 is 1.95×.
/** @type {Map<string, Rules>} */
export const TABLES = new Map(
  Object.entries({
    "single-deck": {
      shoe: 52,
      player: 200,
      banker: 195,
      tie: 900,
      pair: 1683,
      eitherPair: 867,
      perfectPair: 2550,
      perfectBy: colourOf,
      bonusNatural: 200,
      bonusByMargin: { 9: 3100, 8: 1100, 7: 700, 6: 500, 5: 300, 4: 200 },
    },
    "eight-deck": {
      shoe: 416,
      player: 200,
      banker: 195,
      tie: 900,
      pair: 1200,
      eitherPair: 600,
      perfectPair: 2600,
      perfectBy: suitOf,
      bonusNatural: 200,
      bonusByMargin: { 9: 3100, 8: 1100, 7: 700, 6: 500, 5: 300, 4: 200 },
    },
  }),
);

/** @type {Map<string, (hands: Hands, rules: Rules) => number>} */
export const PRICES = new Map([
  ["player", ({ winner }, rules) => ({ player: rules.player, tie: 100 })[winner] ?? 0],
  ["banker", ({ winner }, rules) => ({ banker: rules.banker, tie: 100 })[winner] ?? 0],
  ["tie", ({ winner }, rules) => (winner === "tie" ? rules.tie : 0)],
  ["player_pair", ({ player }, rules) => (isPair(player) ? rules.pair : 0)],
  ["banker_pair", ({ banker }, rules) => (isPair(banker) ? rules.pair : 0)],
  ["either_pair", ({ player, banker }, rules) => (isPair(player) || isPair(banker) ? rules.eitherPair : 0)],
  ["perfect_pair", ({ player, banker }, rules) => Math.max(perfectPrice(player, rules), perfectPrice(banker, rules))],
  ["player_bonus", ({ player, banker }, rules) => bonusPrice(player, banker, rules)],
  ["banker_bonus", ({ player, banker }, rules) => bonusPrice(banker, player, rules)],
]);

/** @type {(hand: Hand, rules: Rules) => number} */
function perfectPrice(hand, { perfectBy, perfectPair }) {
  return isPair(hand) && perfectBy(hand.cards[0]) === perfectBy(hand.cards[1]) ? perfectPair : 0;
}

/** @type {(chosen: Hand, other: Hand, rules: Rules) => number} */
function bonusPrice(chosen, other, { bonusNatural, bonusByMargin }) {
  const margin = chosen.points - other.points;
  if (isNatural(chosen) && margin > 0) return bonusNatural;
  if (isNatural(chosen) && isNatural(other) && margin === 0) return 100;
  return bonusByMargin[margin] ?? 0;
}

/**
 * @template Value
 * @param {Map<string, Value>} known
 * @param {string} name
 * @param {string} kind
 */
function lookUp(known, name, kind) {
  const found = known.get(name);
  if (!found) throw new RangeError(`There is no ${kind} “${name}”.`);
  return found;
}

/** @type {(shoeSize: number, serverSeed: string, clientSeed: string, nonce: number) => number[]} */
function drawSix(shoeSize, serverSeed, clientSeed, nonce) {
  const block = hmacSha256(serverSeed, `${clientSeed}:${nonce}:0`);
  /** @type {number[]} */
  const shoe = [];
  while (shoe.length < shoeSize) shoe.push(shoe.length);
  return [0, 1, 2, 3, 4, 5].map((i) => {
    // This is exact, because the product is a whole number below 2⁴¹ and the divisor a power of two.
    const index = Math.floor((wordAt(block, 4 * i) * (shoeSize - i)) / 2 ** 32);
    const card = shoe[index] % 52;
    shoe[index] = shoe[shoeSize - 1 - i];
    return card;
  });
}

/** @type {(points: number, playerThird: number | undefined) => boolean} */
function bankerDraws(points, playerThird) {
  if (playerThird === undefined) return points <= 5;
  const count = countOf(playerThird);
  if (points <= 2) return true;
  if (points === 3) return count !== 8;
  if (points === 4) return count >= 2 && count <= 7;
  if (points === 5) return count >= 4 && count <= 7;
  return points === 6 && (count === 6 || count === 7);
}

/** @type {(cards: number[]) => Hands} */
function playHands(cards) {
  let player = handOf([cards[0], cards[2]]);
  let banker = handOf([cards[1], cards[3]]);
  if (!isNatural(player) && !isNatural(banker)) {
    if (player.points <= 5) player = handOf([...player.cards, cards[4]]);
    // The sixth card is Banker's third even when Player stands.
    if (bankerDraws(banker.points, player.cards[2])) banker = handOf([...banker.cards, cards[5]]);
  }
  if (player.points === banker.points) return { player, banker, winner: "tie" };
  return { player, banker, winner: player.points > banker.points ? "player" : "banker" };
}

/**
 * Play and pay six cards that are already drawn.
 * @param {{table: string, cards: number[], wagers: Wager[], rebated: boolean}} deal
 * @returns {Replay}
 */
export function settleCards({ table, cards, wagers, rebated }) {
  const rules = lookUp(TABLES, table, "table");
  const hands = playHands(cards);
  const paid = wagers.map(({ spot, stake_cents }) => {
    const price = lookUp(PRICES, spot, "spot")(hands, rules);
    return { spot, stake_cents, payout_cents: Math.floor((stake_cents * price) / 100) };
  });
  const total = sum(paid.map((wager) => wager.payout_cents));
  return {
    cards,
    ...hands,
    wagers: paid,
    stake_cents: sum(paid.map((wager) => wager.stake_cents)),
    payout_cents: rebated ? Math.floor((total * 100) / 99) : total,
  };
}

/**
 * Work a deal out from its seeds. Throws a RangeError for a table or spot that the rules do not have.
 * @param {{table: string, serverSeed: string, clientSeed: string, nonce: number, wagers: Wager[], rebated: boolean}} deal
 * @returns {Replay}
 */
export function replayDeal({ table, serverSeed, clientSeed, nonce, wagers, rebated }) {
  const cards = drawSix(lookUp(TABLES, table, "table").shoe, serverSeed, clientSeed, nonce);
  return settleCards({ table, cards, wagers, rebated });
}
