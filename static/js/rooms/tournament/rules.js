/** Works a tournament's standings out from its rounds, and compares them with what the site says. No DOM. */

import { totalOf } from "../../felt/layout.js";
import { same } from "../../proof/witness/finding.js";
import { _ } from "../../words.js";
import { betIn, netOf, stakesOf } from "../bets.js";

/**
 * @typedef {import("../messages.js").Tournament} Tournament
 *
 * @typedef {object} Book A tournament as the rounds that this browser has checked give it.
 * @property {number} number
 * @property {{table: string, hands: number, firstRound: number, seats: number[]}} terms As they were first told.
 * @property {number} through The last round that has been entered.
 * @property {number[][]} race Every seat's chips, in the order of `seats`: at the start, and then after each hand.
 * @property {number[]} handRounds The round of each hand.
 * @property {number} unproved How many rounds left a share out or dropped wagers, as a house could do on purpose.
 * @property {number} [lastRound] Set once the site has said that the tournament is over.
 * @property {import("../shoe.js").Expected} [shoe]
 * @property {string} [fault] The first thing that was found wrong. Nothing is entered after it.
 */

export const STARTING_CHIPS_CENTS = 10_000_00;
export const LEAST_A_HAND_CENTS = 100_00;

/** @type {(tournament: Tournament) => Book["terms"]} */
const termsOf = ({ table, hands, first_round: firstRound, standings }) => ({
  table,
  hands,
  firstRound,
  seats: standings.map(({ seat }) => seat).sort((one, other) => one - other),
});

/** @type {(tournament: Tournament) => Book} */
export function openBook(tournament) {
  const terms = termsOf(tournament);
  const race = [terms.seats.map(() => STARTING_CHIPS_CENTS)];
  return { number: tournament.number, terms, through: terms.firstRound - 1, race, handRounds: [], unproved: 0 };
}

/** @type {(book: Book, played: number) => boolean} */
const hasRunItsCourse = ({ terms, race }, played) => played >= terms.hands || !race[played].some(Boolean);

/**
 * Move the chips by the book's next round, whose cards and payouts the judge has passed.
 * @param {Book} book
 * @param {import("../messages.js").DealtRound} round
 * @param {boolean} closedTheRoom Closing a room reveals its open round, whose cards then count for nothing.
 * @returns {string | undefined} What is wrong with the round, if anything.
 */
export function enterRound(book, round, closedTheRoom) {
  const { seats, hands } = book.terms;
  const played = book.handRounds.length;
  const before = book.race[played];
  const chipsAt = (/** @type {number} */ seat) => before[seats.indexOf(seat)] ?? 0;
  const stakeAt = (/** @type {number} */ seat) => totalOf(stakesOf(betIn(round, seat)));
  const isVoid = closedTheRoom && round.tournament?.hand === null && !round.bets.some(({ seat }) => stakeAt(seat));
  const isHand = Boolean(round.player) && !isVoid;
  const due = { number: book.number, hand: isHand ? played + 1 : null, secret: played + 1 === hands };
  if (hasRunItsCourse(book, played) || !same(round.tournament, due)) {
    return _("The site counted the tournament’s hands wrongly.");
  }
  if (round.roster.some(({ seat }) => !chipsAt(seat) || stakeAt(seat) > chipsAt(seat))) {
    return _("A seat played with chips that it did not have.");
  }
  book.through = round.number;
  if (round.roster.some(({ share }) => !share) || round.bets.some(({ dropped }) => dropped)) book.unproved++;
  if (!isHand) return undefined;
  const forfeitAt = (/** @type {number} */ seat) => Math.max(0, LEAST_A_HAND_CENTS - stakeAt(seat));
  book.race.push(seats.map((seat) => Math.max(0, chipsAt(seat) + netOf(betIn(round, seat)) - forfeitAt(seat))));
  book.handRounds.push(round.number);
  return undefined;
}

/** @type {(book: Book, tournament: Tournament) => string | undefined} */
export const faultInTerms = (book, tournament) =>
  same(book.terms, termsOf(tournament))
    ? undefined
    : _("The tournament’s table, players or number of hands changed after it had begun.");

/**
 * Check that the viewer has one seat throughout. Otherwise the site could hand their chips to another player.
 * @param {(import("../notes.js").Occasion & import("../notes.js").ShareNote)[]} parts Their part in its rounds.
 * @param {number | null} toldSeat Their seat in the standings. It is null once their account has been deleted.
 * @returns {string | undefined}
 */
export function faultInOwnSeat(parts, toldSeat) {
  const played = parts.flatMap(({ hash, sent }) => sent?.roster.find((entry) => entry[1] === hash)?.[0] ?? []);
  return new Set(played.concat(toldSeat ?? [])).size > 1
    ? _("The standings give you another seat’s chips.")
    : undefined;
}

/**
 * @param {Book} book Another tab may have entered later rounds in it.
 * @param {Tournament} tournament
 * @param {number} through The last round that its standings are said to follow from.
 * @returns {string | undefined} What is wrong with the standings, if anything.
 */
export function faultInStandings(book, tournament, through) {
  const played = book.handRounds.filter((number) => number <= through).length;
  const isOver = hasRunItsCourse(book, played);
  const endsRightly =
    tournament.state === "finished"
      ? tournament.last_round === book.through && isOver !== tournament.ended_early
      : tournament.last_round === null && !isOver && through < (book.lastRound ?? Infinity);
  if (played !== tournament.played || !endsRightly || through > (book.lastRound ?? Infinity)) {
    return _("The site counted the tournament’s hands wrongly.");
  }
  const chips = book.race[played];
  const due = book.terms.seats
    .map((seat, index) => [seat, chips[index], 1 + chips.filter((other) => other > chips[index]).length])
    .sort((one, other) => one[2] - other[2]);
  const told = tournament.standings.map(({ seat, chips_cents: cents, place }) => [seat, cents, place]);
  return same(due, told) ? undefined : _("The standings do not follow from the hands that were played.");
}
