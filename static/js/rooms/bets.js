/** Small questions about a round's bets. No DOM. */

import { same } from "../proof/witness/finding.js";

/**
 * @typedef {import("./messages.js").Bet} Bet
 * @typedef {import("../felt/layout.js").Stakes} Stakes
 */

/** @type {(one: object, other: object) => boolean} */
export const sameEntries = (one, other) => same(Object.entries(one).sort(), Object.entries(other).sort());

/** @type {(bet: Bet | undefined) => Stakes} */
export const stakesOf = (bet) =>
  Object.fromEntries(bet?.wagers.filter((each) => each.stake_cents).map((each) => [each.spot, each.stake_cents]) ?? []);

/** @type {(bet: Bet | undefined) => number} */
export const netOf = (bet) =>
  bet && !bet.dropped ? bet.wagers.reduce((net, each) => net + (each.payout_cents ?? 0) - each.stake_cents, 0) : 0;

/** @type {(round: import("./messages.js").Round | undefined, bet: Bet | undefined) => number} Chips move no Coins. */
export const coinsNetOf = (round, bet) => (round?.tournament ? 0 : netOf(bet));

/** @type {(round: import("./messages.js").Round) => number | null} The tournament whose chips it takes, or null. */
export const playedFor = (round) => round.tournament?.number ?? null;

/** @type {(round: import("./messages.js").Round) => [number, string][]} */
export const rosterOf = (round) => round.roster.map((entry) => [entry.seat, entry.share_hash]);

/** @type {(round: {bets: Bet[]}, seat: number | null) => Bet | undefined} The seat's bet, unless it was dropped. */
export const betIn = (round, seat) => round.bets.find((bet) => bet.seat === seat && !bet.dropped);
