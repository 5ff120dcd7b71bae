/** Ganbate baccarat, written from the published rules. It shares no code with the server that deals. */

import { hmacSha256, wordAt } from "./sha256.js";
import { hasRunningShoe, hasSpot, TABLES } from "./tables.js";

/**
 * @typedef {{cards: number[], points: number}} Hand
 * @typedef {{spot: string, stake_cents: number}} Wager
 * @typedef {{player: Hand, banker: Hand, winner: string}} Hands
 * @typedef {Hands & {
 *   cards: number[], wagers: (Wager & {payout_cents: number})[], stake_cents: number, payout_cents: number,
 * }} Replay
 * @typedef {{
 *   winner: string, points: number, cards: number, natural: boolean, margin: number, cardsDealt: number,
 *   playerPair: boolean, bankerPair: boolean, anyPair: boolean, perfectPair: boolean,
 * }} Outcome What a paytable can ask of a deal. The points, cards and natural are those of the winning hand.
 */

// A card is 0 to 51. Ranks run 2 … 10, J, Q, K, A, and suits ♠ ♥ ♦ ♣.
/** @type {(card: number) => number} */
export const rankOf = (card) => card % 13;
/** @type {(card: number) => number} */
export const suitOf = (card) => Math.floor(card / 13);
/** @type {(card: number) => number} */
const colourOf = (card) => [0, 1, 1, 0][suitOf(card)];
/** @type {(card: number) => number} */
export const countOf = (card) => [2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 1][rankOf(card)];
/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
/** @type {(cards: number[]) => Hand} */
const handOf = (cards) => ({ cards, points: sum(cards.map(countOf)) % 10 });
/** @type {(hand: Hand) => boolean} */
const isNatural = (hand) => hand.cards.length === 2 && hand.points >= 8;
/** @type {(hand: Hand) => boolean} */
const isPair = ({ cards }) => rankOf(cards[0]) === rankOf(cards[1]);

/** @type {(table: string) => import("./tables.js").Table} */
export function rulesOf(table) {
  const rules = TABLES.get(table);
  if (!rules) throw new RangeError(`There is no table “${table}”.`);
  return rules;
}

/** @type {(hands: Hands, perfectByColour?: boolean) => Outcome} */
function outcomeOf({ player, banker, winner }, perfectByColour) {
  const likeness = perfectByColour ? colourOf : suitOf;
  const best = winner === "player" ? player : banker;
  return {
    winner,
    points: best.points,
    cards: best.cards.length,
    natural: isNatural(best),
    margin: Math.abs(player.points - banker.points),
    cardsDealt: player.cards.length + banker.cards.length,
    playerPair: isPair(player),
    bankerPair: isPair(banker),
    anyPair: isPair(player) || isPair(banker),
    perfectPair: [player, banker].some((hand) => isPair(hand) && likeness(hand.cards[0]) === likeness(hand.cards[1])),
  };
}

/** @type {(table: string, spot: string, outcome: Outcome) => number} */
function priceOf(table, spot, outcome) {
  if (!hasSpot(table, spot)) throw new RangeError(`There is no spot “${spot}”.`);
  const applies = (/** @type {object} */ conditions) =>
    Object.entries(conditions).every(([name, value]) => Object(outcome)[name] === value);
  return rulesOf(table).spots[spot].find(([, conditions]) => applies(conditions))?.[0] ?? 0;
}

/**
 * Draw seven cards. The seventh is used only as the burn card of a running shoe's first hand.
 * @type {(unseen: string, serverSeed: string, clientSeed: string, nonce: number) => number[]}
 */
function drawSeven(unseen, serverSeed, clientSeed, nonce) {
  const block = hmacSha256(serverSeed, `${clientSeed}:${nonce}:0`);
  /** @type {number[]} The first copy of each unseen card, then the second, and so on. */
  const pile = [];
  for (let copy = 1, before = -1; pile.length > before; copy++) {
    before = pile.length;
    for (let card = 0; card < 52; card++) if (unseen.charCodeAt(card) - 48 >= copy) pile.push(card);
  }
  if (pile.length < 7) throw new RangeError("Too few cards are unseen for a hand.");
  return [0, 1, 2, 3, 4, 5, 6].map((i) => {
    // This is exact, because the product is a whole number below 2⁴¹ and the divisor a power of two.
    const index = Math.floor((wordAt(block, 4 * i) * (pile.length - i)) / 2 ** 32);
    const card = pile[index];
    pile[index] = pile[pile.length - 1 - i];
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
  const hands = playHands(cards);
  const outcome = outcomeOf(hands, rulesOf(table).perfectByColour);
  const paid = wagers.map(({ spot, stake_cents }) => {
    const price = priceOf(table, spot, outcome);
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
 * @param {{
 *   table: string, serverSeed: string, clientSeed: string, nonce: number, wagers: Wager[], rebated: boolean,
 *   shoe?: {hand: number, unseen: string} | null,
 * }} deal At a table with a running shoe, `shoe` is its state before the hand. It is a new shoe if left out.
 * @returns {Replay & {burnCard: number | null}}
 */
export function replayDeal({ table, serverSeed, clientSeed, nonce, wagers, rebated, shoe }) {
  const whole = { hand: 1, unseen: String(rulesOf(table).decks).repeat(52) };
  const { hand, unseen } = hasRunningShoe(table) ? (shoe ?? whole) : { ...whole, hand: 0 };
  const cards = drawSeven(unseen, serverSeed, clientSeed, nonce);
  return {
    ...settleCards({ table, cards: cards.slice(0, 6), wagers, rebated }),
    burnCard: hand === 1 ? cards[6] : null,
  };
}
