/** The shape of everything that the site sends a room's pages. Nothing else in a room reads a raw message. No DOM. */

import {
  flag,
  hex64,
  listOf,
  mapOf,
  nullOr,
  oneOf,
  optional,
  plainText,
  readerOf,
  readShoe,
  recordOf,
  ShapeError,
  signedNumber,
  textLike,
  wholeNumber,
} from "../proof/verify/shapes.js";
import { winner } from "../proof/witness/evidence.js";
import { same } from "../proof/witness/finding.js";
import { hand as cards, spot, table } from "../proof/witness/notes.js";
import { WHY_DROPPED } from "./wording.js";

export const SEATS = 20;
const MAX_STAKE_CENTS = 100_000_00;
const [FEWEST_HANDS, MOST_HANDS] = [5, 80];
const LONGEST_CLOCK_SECONDS = 60;
const LONGEST_SHOWING_SECONDS = 50;

/** @type {(item: {seat: number}) => number} */
const bySeat = (item) => item.seat;
const seatNumber = wholeNumber(1, SEATS);
const seatName = textLike("a name", /^[^\p{Cc}]{0,32}$/u);
const names = mapOf(textLike("a seat", /^[1-9]\d?$/), seatName);
const time = nullOr(textLike("a time", /^\d{4}-\d\d-\d\dT[\d:.+Z-]+$/));
const roomCode = textLike("a room’s code", /^[a-z0-9]{1,32}$/);
const uuid = textLike("an id", /^[0-9a-f-]{36}$/);
/** @type {import("../proof/verify/shapes.js").Reader<number>} */
const seconds = readerOf("a number of seconds", Number.isFinite);

const hand = recordOf({ cards, points: wholeNumber(0, 9) });
const bead = recordOf({ id: textLike("a round’s number", /^\d+$/), winner, player_pair: flag, banker_pair: flag });

const wager = recordOf({
  spot,
  stake_cents: wholeNumber(0, MAX_STAKE_CENTS),
  payout_cents: nullOr(wholeNumber()),
});

const bet = recordOf({
  seat: seatNumber,
  ready: flag,
  wagers: listOf(wager, { uniqueBy: ({ spot }) => spot }),
  dropped: nullOr(oneOf(Object.keys(WHY_DROPPED))),
  by_program: flag,
});

/** @type {<Value>(read: import("../proof/verify/shapes.js").Reader<Value>) => (value: unknown, path?: string) => Value | null} */
const unlessAbsent = (read) => (value, path) => nullOr(read)(value ?? null, path);

const tournament = recordOf({
  number: wholeNumber(1),
  table,
  hands: wholeNumber(FEWEST_HANDS, MOST_HANDS),
  played: wholeNumber(0, MOST_HANDS),
  state: oneOf(["playing", "finished"]),
  paused: flag,
  ended_early: flag,
  first_round: wholeNumber(),
  last_round: nullOr(wholeNumber()),
  standings: listOf(
    recordOf({ seat: seatNumber, name: nullOr(seatName), chips_cents: wholeNumber(), place: seatNumber }),
    { least: 1, uniqueBy: bySeat },
  ),
});

const round = recordOf({
  number: wholeNumber(),
  state: oneOf(["waiting", "betting", "dealt"]),
  table: optional(table),
  // This is null if the round is played for Coins.
  tournament: unlessAbsent(recordOf({ number: wholeNumber(1), hand: nullOr(wholeNumber(1)), secret: flag })),
  server_seed_hash: hex64,
  roster: listOf(recordOf({ seat: seatNumber, share_hash: hex64, share: nullOr(hex64) }), { uniqueBy: bySeat }),
  bets: listOf(bet, { uniqueBy: bySeat }),
  server_seed: nullOr(hex64),
  client_seed: nullOr(hex64),
  player: nullOr(hand),
  banker: nullOr(hand),
  winner: nullOr(winner),
  shoe: optional(readShoe),
});

/** @type {import("../proof/verify/shapes.js").Reader<Round & {server_seed: string}>} */
export const readDealtRound = (value, path) => {
  const { server_seed: serverSeed, ...rest } = round(value, path);
  if (rest.state !== "dealt" || serverSeed === null) throw new ShapeError(path, "a round that has been dealt");
  return { ...rest, server_seed: serverSeed };
};

const seat = recordOf({ seat: seatNumber, member: wholeNumber(), name: seatName, net_cents: signedNumber, away: flag });

const showing = recordOf({
  seconds_left: /** @type {typeof seconds} */ (
    readerOf("a short wait", (value) => Number.isFinite(value) && 0 <= value && value <= LONGEST_SHOWING_SECONDS)
  ),
  squeezers: mapOf(textLike("a side", /^(player|banker)$/), seatNumber),
});

const room = recordOf({
  id: uuid,
  code: roomCode,
  join_code: optional(nullOr(textLike("a short code", /^[A-Z]{4}-[A-Z]{4}$/))),
  table,
  betting_seconds: wholeNumber(1, LONGEST_CLOCK_SECONDS),
  closed: flag,
  seeds_retired_at: time,
  host_seat: nullOr(seatNumber),
  seats: listOf(seat, { uniqueBy: bySeat }),
  removed: listOf(wholeNumber()),
  round,
  version: wholeNumber(),
  seconds_left: nullOr(seconds),
  pace: recordOf({ has_screen: flag, follows_screen: flag, showing: nullOr(showing) }),
  my_seat: nullOr(seatNumber),
  my_share_hash: nullOr(hex64),
  my_unseating: nullOr(oneOf(["left", "left_out", "removed", "seeds_retired"])),
  my_name: seatName,
  i_am_host: flag,
  tournament: unlessAbsent(tournament),
  my_tournament_seat: unlessAbsent(seatNumber),
  i_may_resume: unlessAbsent(flag),
});

/** @type {typeof room} A closed room's last round must be dealt, or closing could hide a round. */
export const readRoom = (value, path) => {
  const read = room(value, path);
  if (read.closed !== (read.round.state === "dealt"))
    throw new ShapeError("closed", "true once the last round is dealt");
  if (!read.closed && !same(read.round.tournament, nextHandOf(read.tournament)))
    throw new ShapeError("round.tournament", "the next hand of the room’s tournament");
  return read;
};

/** @type {(told: Tournament | null) => Round["tournament"]} */
const nextHandOf = (told) =>
  told?.state === "playing"
    ? { number: told.number, hand: told.played + 1, secret: told.played + 1 === told.hands }
    : null;

/** An ending is a dealt round, with what one page needs to show it. */
export const readEnding = recordOf({
  round: readDealtRound,
  names,
  html: plainText,
  bead: nullOr(bead),
  my_seat: nullOr(seatNumber),
});

export const readReaction = recordOf({ seat: seatNumber, reaction: textLike("a reaction", /^[a-z]+$/) });

export const readCue = recordOf({ round: wholeNumber(), step: wholeNumber() });
export const readPeel = recordOf({
  round: wholeNumber(),
  step: wholeNumber(),
  seat: seatNumber,
  fold: listOf(signedNumber, { least: 3, most: 3 }),
  turned: flag,
});

/** This is what a round's own page says of it. A room that has been purged has no id. */
export const readClaim = recordOf({
  round: readDealtRound,
  // At a table with a running shoe, these are other rounds of the room, in order, that show how its shoe has moved.
  neighbours: listOf(readDealtRound, { uniqueBy: ({ number }) => number }),
  names,
  table,
  room: nullOr(uuid),
  seeds_retired_at: time,
  owner: plainText,
});

/** This is what a tournament's own page says of it. */
export const readTournamentClaim = recordOf({
  tournament,
  my_tournament_seat: nullOr(seatNumber),
  room: uuid,
  code: roomCode,
  closed: flag,
  last_dealt: wholeNumber(-1),
  seeds_retired_at: time,
  owner: plainText,
});

export const readDone = recordOf({ type: oneOf(["done"]), version: optional(wholeNumber()) });
/** This reads only the wrapper. The witness reads the ending inside it with `readEnding`. */
export const readEndingAnswer = recordOf({ type: oneOf(["ending"]), ending: (/** @type {unknown} */ raw) => raw });
export const readRefusal = recordOf({ type: oneOf(["refused"]), code: plainText, detail: plainText });
export const readRoadsAnswer = recordOf({
  type: oneOf(["roads"]),
  beads: listOf(bead, { uniqueBy: ({ id }) => id }),
  lastDealt: wholeNumber(-1),
});
export const readSyncAnswer = recordOf({
  type: oneOf(["update"]),
  html: plainText,
  beads: listOf(bead, { uniqueBy: ({ id }) => id }),
  lastDealt: wholeNumber(-1),
  lastOwnRound: nullOr(wholeNumber()),
});

/**
 * @typedef {ReturnType<typeof wager>} Wager
 * @typedef {ReturnType<typeof bet>} Bet
 * @typedef {ReturnType<typeof round>} Round
 * @typedef {ReturnType<typeof readDealtRound>} DealtRound
 * @typedef {ReturnType<typeof seat>} Seat
 * @typedef {ReturnType<typeof tournament>} Tournament
 * @typedef {ReturnType<typeof readRoom>} Room
 * @typedef {ReturnType<typeof readEnding>} Ending
 */
