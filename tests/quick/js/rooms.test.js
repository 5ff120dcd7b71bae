import assert from "node:assert/strict";
import { test } from "node:test";
import { replayDeal } from "../../../static/js/proof/verify/baccarat.js";
import { sha256Hex } from "../../../static/js/proof/verify/sha256.js";
import { ShapeError } from "../../../static/js/proof/verify/shapes.js";
import { newShoe } from "../../../static/js/proof/verify/shoe.js";
import { BalanceWatch } from "../../../static/js/rooms/balance.js";
import { hear } from "../../../static/js/rooms/hearing.js";
import { checkRound, conclude } from "../../../static/js/rooms/judge.js";
import { Link } from "../../../static/js/rooms/link.js";
import { readEnding, readRoom } from "../../../static/js/rooms/messages.js";
import {
  addToNote,
  expectShoe,
  keptAlarm,
  makeShare,
  noteStaked,
  noteWagers,
  placedWagers,
  shareNote,
  shoesExpected,
} from "../../../static/js/rooms/notes.js";
import { Seat } from "../../../static/js/rooms/seat.js";
import { checkShoe } from "../../../static/js/rooms/shoe.js";
import { roundsOnSite, TournamentWatch } from "../../../static/js/rooms/tournament/watch.js";
import { Witness } from "../../../static/js/rooms/witness.js";
import { useFreshStorage } from "./memory-storage.js";
import { vectors } from "./vectors.js";

globalThis.setTimeout = queueMicrotask;
test.beforeEach(useFreshStorage);

const table = "single-deck";
const where = { room: "00000000-0000-0000-0000-000000000001", owner: "ana", seedsRetiredAt: null, table };
const SERVER_SEED = "a".repeat(64);

/** A round that agrees with itself, whatever its roster and bets are. */
function dealt(roster, stakesBySeat) {
  const clientSeed = sha256Hex(roster.flatMap((entry) => entry.share ?? []).join(":"));
  const replay = (wagers) =>
    replayDeal({ table, serverSeed: SERVER_SEED, clientSeed, nonce: 0, wagers, rebated: false });
  const bets = Object.entries(stakesBySeat).map(([seat, stakes]) => {
    const { wagers } = replay(Object.entries(stakes).map(([spot, stake_cents]) => ({ spot, stake_cents })));
    return { seat: Number(seat), wagers, ready: true, dropped: null, by_program: false };
  });
  const seeds = { server_seed: SERVER_SEED, server_seed_hash: sha256Hex(SERVER_SEED), client_seed: clientSeed };
  return { ...replay([]), ...seeds, number: 0, state: "dealt", roster, bets };
}

const bet = (hash, stakes) => noteWagers(hash, { round: 0, stakes, ready: false });
const markOf = async (round) => (await hear({ where, round, names: {} })).mark;

/** A seat whose share this browser holds, and which has 1.00 on Banker. */
function ownSeat() {
  const hash = makeShare(where);
  const entry = { seat: 1, share: shareNote(hash).share, share_hash: hash };
  const sent = { ...where, number: 0, commitment: sha256Hex(SERVER_SEED), roster: [[1, hash]] };
  bet(hash, { banker: 100 })("taken");
  return { hash, entry, sent, round: dealt([entry], { 1: { banker: 100 } }) };
}

for (const vector of vectors("rooms")) {
  test(`round ${vector.number} of the vectors checks out, and is proved only with every share`, () => {
    const { server_seed: serverSeed, client_seed: clientSeed, number: nonce } = vector;
    const { player, banker } = replayDeal({ table: vector.table, serverSeed, clientSeed, nonce, wagers: [] });
    const round = {
      ...vector,
      server_seed_hash: sha256Hex(serverSeed),
      roster: vector.shares.map((share, place) => ({ seat: place + 1, share, share_hash: sha256Hex(share ?? "") })),
      bets: [],
      player: { ...player, cards: vector.player },
      banker: { ...banker, cards: vector.banker },
    };
    const mark = (judged) => conclude(judged, checkRound(judged, vector.table), {}, true).mark;
    assert.equal(mark(round), vector.shares.includes(null) ? "unproved" : "proved");
    assert.equal(mark({ ...round, number: round.number + 1 }), "alarm");
  });
}

test("a share that is a list is refused, though each grouping of it hashes to its commitment", () => {
  const read = (share) => {
    const roster = [ownSeat().entry, { seat: 2, share, share_hash: sha256Hex(String(share)) }];
    return readEnding({ round: dealt(roster, {}), names: {}, html: "", bead: null, my_seat: 1 });
  };
  assert.equal(read("b".repeat(64)).round.roster.length, 2);
  for (const share of ["a,b,c", ["a,b", "c"], ["a", "b,c"]]) assert.throws(() => read(share), ShapeError);
});

test("an answer rules out only the wagers that were answered before it was sent", () => {
  const hash = makeShare(where);
  const possible = () => placedWagers(hash, 0).possible.map((stakes) => stakes.tie ?? 0);
  const first = bet(hash, { tie: 1 });
  assert.deepEqual(possible(), [1, 0]);
  const crossing = bet(hash, { tie: 2 });
  first("taken");
  crossing("taken");
  assert.deepEqual(possible(), [1, 2]);
  bet(hash, { tie: 3 })("taken");
  bet(hash, { tie: 4 })("refused");
  assert.deepEqual(placedWagers(hash, 0), { possible: [{ tie: 3 }], meant: [{ tie: 3 }] });
  assert.deepEqual(placedWagers(hash, 1), { possible: [{}], meant: [{}] });
});

test("a house that has the share cannot pick between the last wagers and the ones before", async () => {
  const { hash, entry, sent, round } = ownSeat();
  const answer = bet(hash, { player: 100 });
  addToNote(hash, { sent });
  assert.equal(await markOf(dealt([entry], { 1: { player: 100 } })), "proved");
  assert.equal(await markOf(round), "unproved");
  answer("refused");
  assert.equal(await markOf(round), "unproved");
  assert.equal(await markOf(dealt([entry], { 1: { player: 100 } })), "proved");
});

test("notes in their first format still prove a round", async () => {
  const share = "c".repeat(64);
  const hash = sha256Hex(share);
  const sent = { ...where, number: 0, commitment: sha256Hex(SERVER_SEED), roster: [[1, hash]], nextShareHash: "" };
  localStorage.setItem(`ganbate.rooms.share.${hash}`, JSON.stringify({ hash, share, madeAt: 1, sent }));
  localStorage.setItem(`ganbate.rooms.wagers.${hash}.01`, JSON.stringify({ stakes: { tie: 100 }, taken: true }));
  assert.equal(await markOf(dealt([{ seat: 1, share, share_hash: hash }], { 1: { tie: 100 } })), "proved");
});

test("wagers that were noted with no table, as in the first format, accuse nobody", async () => {
  const { hash, entry, sent, round } = ownSeat();
  noteStaked(hash, { room: where.room, owner: where.owner, seedsRetiredAt: null, number: 0 });
  const noCards = { client_seed: null, player: null, banker: null, winner: null };
  const wagers = [{ spot: "banker", stake_cents: 100, payout_cents: null }];
  const leftOut = { roster: [{ ...entry, share: null }], bets: [{ seat: 1, wagers, dropped: "left_out" }] };
  assert.equal(await markOf({ ...round, ...noCards, ...leftOut }), "unproved");
  addToNote(hash, { sent });
  assert.equal(await markOf(round), "proved");
});

test("a round that is begun again after it took a share fails", async () => {
  const [first, second] = [ownSeat(), ownSeat()];
  addToNote(second.hash, { sent: second.sent });
  assert.equal(await markOf(second.round), "proved");
  addToNote(first.hash, { sent: first.sent });
  assert.equal(await markOf(second.round), "alarm");
});

test("a round that takes wagers and never asks for the share fails", async () => {
  const [own, forged] = [ownSeat(), ownSeat()];
  assert.equal(await markOf(forged.round), "checked");
  noteStaked(own.hash, own.sent);
  assert.equal(await markOf(forged.round), "alarm");
});

test("a roster that holds this browser's commitment twice fails", async () => {
  const { hash, entry, sent } = ownSeat();
  addToNote(hash, { sent: { ...sent, roster: [1, 2].map((seat) => [seat, hash]) } });
  assert.equal(await markOf(dealt([entry, { ...entry, seat: 2 }], { 1: { banker: 100 } })), "alarm");
});

test("wagers that are played for a seat with no share fail", async () => {
  const roster = [ownSeat().entry, { seat: 2, share: null, share_hash: "b".repeat(64) }];
  assert.equal(await markOf(dealt(roster, { 2: { banker: 100 } })), "alarm");
});

test("wagers that are dropped, or changed and blamed on a program, are not called proved", async () => {
  const { hash, round, sent } = ownSeat();
  addToNote(hash, { sent });
  const unpaid = [{ spot: "banker", stake_cents: 100, payout_cents: null }];
  assert.equal(await markOf({ ...round, bets: [{ seat: 1, wagers: [], by_program: true }] }), "unproved");
  assert.equal(await markOf({ ...round, bets: [{ seat: 1, wagers: unpaid, dropped: "on_break" }] }), "unproved");
  assert.equal(await markOf({ ...round, bets: [{ seat: 1, wagers: unpaid, dropped: "left_out" }] }), "alarm");
});

/** A room whose open round is taking bets, with this commitment in seat 1. */
function bettingRoom(hash, { id = where.room, number = 0 } = {}) {
  const blank = { server_seed: null, client_seed: null, player: null, banker: null, winner: null, bets: [] };
  const roster = [{ seat: 1, share_hash: hash, share: null }];
  const round = { ...blank, number, state: "betting", server_seed_hash: sha256Hex(SERVER_SEED), roster };
  const own = { my_seat: 1, my_share_hash: hash, my_unseating: null, my_name: "Ana", i_am_host: false };
  const rest = {
    closed: false,
    seeds_retired_at: null,
    host_seat: null,
    seats: [],
    removed: [],
    version: 1,
    seconds_left: 9,
    pace: { has_screen: false, follows_screen: true, showing: null },
  };
  return { id, code: "abc", table, betting_seconds: 15, round, ...own, ...rest };
}

function pageOn(room) {
  const sent = [];
  const send = async (message) => sent.push(message.type) && { type: "done" };
  const link = new Link({ room, ending: null }, { ...where, send });
  return { link, seat: new Seat(link), sent };
}

test("no tab changes the wagers once the share has gone", async () => {
  const room = bettingRoom(makeShare(where));
  const [one, other] = [pageOn(room), pageOn(room)];
  await one.seat.sendWagers({ round: 0, stakes: { tie: 100 }, ready: false });
  await one.seat.sendShare();
  await other.seat.sendWagers({ round: 0, stakes: { tie: 200 }, ready: true });
  assert.deepEqual(other.sent, []);
  await other.seat.sendWagers({ round: 0, stakes: { tie: 100 }, ready: true });
  assert.deepEqual(other.sent, ["wagers"]);
});

test("a share that has wagers on it cannot be drawn out through another round or room", async () => {
  const hash = makeShare(where);
  const otherRoom = pageOn(bettingRoom(hash, { id: where.room.replace(/1$/, "2") }));
  await otherRoom.seat.sendShare();
  await pageOn(bettingRoom(hash)).seat.sendWagers({ round: 0, stakes: { tie: 100 }, ready: false });
  const [laterRound, ownRound] = [pageOn(bettingRoom(hash, { number: 1 })), pageOn(bettingRoom(hash))];
  await laterRound.seat.sendShare();
  await ownRound.seat.sendShare();
  assert.deepEqual([otherRoom.sent, laterRound.sent, ownRound.sent], [[], [], ["share"]]);
});

test("a push that goes back to an earlier round is an alarm", () => {
  const hash = makeShare(where);
  const { link } = pageOn(bettingRoom(hash, { number: 1 }));
  link.hearPush({ room: bettingRoom(hash) });
  assert.match(keptAlarm(where.room).cause, /went back/);
  assert.equal(link.room.round.number, 1);
});

test("a share that cannot be noted as sent does not stay in storage as unused", () => {
  const hash = makeShare(where);
  localStorage.setItem = () => {
    throw new Error("Storage is full.");
  };
  addToNote(hash, { sent: { number: 0 } });
  assert.equal(shareNote(hash).sent.number, 0);
  assert.equal(localStorage.getItem(`ganbate.rooms.share.${hash}`), null);
});

test("a roster that holds two of this browser's shares fails, so the seat with the wagers cannot go unshown", async () => {
  const [idle, own] = [makeShare(where), ownSeat()];
  const roster = [
    { seat: 1, share_hash: idle, share: shareNote(idle).share },
    { ...own.entry, seat: 2 },
  ];
  const sent = { ...own.sent, roster: roster.map((entry) => [entry.seat, entry.share_hash]) };
  for (const hash of [idle, own.hash]) addToNote(hash, { sent });
  assert.equal(await markOf(dealt(roster, { 2: { banker: 100 } })), "alarm");
});

test("own wagers that are played without this browser's share are not proved", async () => {
  const { round } = ownSeat();
  assert.equal((await hear({ where, round, names: {}, toldSeat: 1 })).mark, "unproved");
  assert.equal((await hear({ where, round, names: {}, toldSeat: 2 })).mark, "checked");
});

test("a room that is closed must have dealt its last round", () => {
  assert.throws(() => readRoom({ ...bettingRoom(makeShare(where)), closed: true }), ShapeError);
});

/** A page that opened on round 0 with 10.00, and whose site hands over a lost 1.00 for any round that is asked for. */
function witnessOn(room, owner = where.owner) {
  const wagers = [{ spot: "tie", stake_cents: 100, payout_cents: 0 }];
  const [{ round }, blank] = [ownSeat(), { names: {}, html: "", bead: null, my_seat: 1 }];
  const send = async ({ number }) => ({
    type: "ending",
    ending: { ...blank, round: { ...round, number, player: null, bets: [{ ...round.bets[0], wagers }] } },
  });
  const link = new Link({ room, ending: null }, { owner, table, send });
  const balance = new BalanceWatch({ cents: 1000, afterRound: -1 });
  return { balance, witness: new Witness(link, balance, () => []) };
}

test("a round that the player was never shown explains no fall in the balance", async () => {
  const { witness, balance } = witnessOn(bettingRoom(makeShare(where), { number: 3 }));
  await witness.judgeLastOwn(3);
  assert.equal(witness.lastOwn, undefined);
  await witness.judgeLastOwn(1);
  assert.equal(balance.unexplained(900), -100);
});

test("a round that is handed over again does not change what it was counted as", () => {
  const balance = new BalanceWatch({ cents: 1000, afterRound: -1 });
  for (const netCents of [0, -100]) balance.countRound(0, netCents);
  assert.equal(balance.unexplained(900), -100);
});

test("a site that stays wound back is told of, though it answers for the later rounds", async () => {
  const { hash, sent } = ownSeat();
  addToNote(hash, { sent: { ...sent, number: 500 } });
  const { witness } = witnessOn(bettingRoom(makeShare(where)));
  await witness.judgeMissed(-1);
  assert.match(witness.missed()[0].text, /^Round 501: .* not sent/);
});

for (const [what, id, owner] of [
  ["room", where.room.replace(/1$/, "2"), where.owner],
  ["player", where.room, "ben"],
]) {
  test(`a round is not forgotten when its page comes back as that of another ${what}`, () => {
    const { hash, sent } = ownSeat();
    addToNote(hash, { sent });
    const { witness } = witnessOn(bettingRoom(makeShare(where), { id }), owner);
    witness.recall({ ...where, path: "/rooms/abc" });
    const rows = witness.missed().map(({ mark, stakes, url }) => [mark, stakes, url]);
    assert.deepEqual(rows, [["unproved", { banker: 100 }, "/rooms/abc"]]);
    addToNote(hash, { checked: true });
    assert.deepEqual(witness.missed(), []);
  });
}

/** The room once its `number`th tournament has begun, with the open round as its first hand. */
function inTournament(room, number = 1) {
  const standings = [1, 2].map((seat) => ({ seat, name: "", chips_cents: 10_000_00, place: 1 }));
  const terms = { number, table: room.table, hands: 5, first_round: room.round.number, last_round: null, standings };
  const tournament = { ...terms, played: 0, state: "playing", paused: false, ended_early: false };
  const round = { ...room.round, tournament: { number, hand: 1, secret: false } };
  return { ...room, round, tournament, my_tournament_seat: 1 };
}

function eventsAfter(push, link) {
  const events = [];
  for (const type of ["news", "restored", "alarm"]) link.addEventListener(type, () => events.push(type));
  link.hearPush({ room: push });
  return events;
}

test("a page that slept while the room may have been at another table is loaded anew", () => {
  const [first, later] = [0, 9].map((number) => bettingRoom(makeShare(where), { number }));
  assert.deepEqual(eventsAfter(inTournament(later, 1), pageOn(first).link), ["news"]);
  assert.deepEqual(eventsAfter(inTournament(later, 2), pageOn(first).link), ["restored"]);
});

test("a house cannot take back a round that has begun by moving the room to another table", () => {
  const room = bettingRoom(makeShare(where));
  const moved = { ...room, table: "eight-deck", round: { ...room.round, state: "waiting", roster: [] } };
  assert.deepEqual(eventsAfter(inTournament(moved), pageOn(room).link), ["alarm"]);
});

test("Coins that the house takes late cannot vanish in a hand that it has called a tournament's", async () => {
  const hash = makeShare(where);
  const { link, seat } = pageOn(bettingRoom(hash));
  const placing = seat.sendWagers({ round: 0, tournament: null, stakes: { banker: 100 }, ready: true });
  link.hearPush({ room: inTournament(link.room) });
  await Promise.all([seat.sendShare(), placing]);
  const round = dealt([{ seat: 1, share: shareNote(hash).share, share_hash: hash }], {});
  assert.equal(await markOf({ ...round, tournament: link.room.round.tournament }), "alarm");
});

test("a secret round with no cards accuses nobody, though its record holds no wagers", async () => {
  const hash = makeShare(where);
  noteWagers(hash, { round: 0, tournament: 1, stakes: { banker: 100 }, ready: true })("taken");
  noteStaked(hash, { ...where, number: 0, tournament: 1 });
  const noCards = { client_seed: null, player: null, banker: null, winner: null };
  const round = { ...dealt([{ seat: 1, share: null, share_hash: hash }], {}), ...noCards };
  assert.equal(await markOf({ ...round, tournament: { number: 1, hand: null, secret: true } }), "unproved");
  assert.equal(await markOf({ ...round, tournament: { number: 1, hand: null, secret: false } }), "alarm");
});

test("a house cannot give a player the place of a seat that they did not play", async () => {
  const { link, seat } = pageOn(inTournament(bettingRoom(makeShare(where))));
  await seat.sendShare();
  const watch = new TournamentWatch(link);
  const marks = [];
  for (const told of [1, null, 2]) {
    link.hearPush({ room: { ...link.room, my_tournament_seat: told } });
    marks.push((await watch.follow()).mark);
  }
  assert.deepEqual(marks, ["checked", "checked", "alarm"]);
});

test("rounds that are fetched after a restore are not held against what was said before it", async (context) => {
  const told = { rounds: [], seeds_retired_at: "2026-01-01T00:00:00Z" };
  context.mock.method(globalThis, "fetch", async () => ({ ok: true, json: async () => told }));
  assert.equal(await roundsOnSite("abc", 1, null)(0), undefined);
  assert.equal(await roundsOnSite("abc", 1, told.seeds_retired_at)(0), told);
});

test("a shoe cannot be said to have been dealt out while this browser watched the room at another table", () => {
  const atClassic = { ...where, table: "classic" };
  expectShoe(atClassic, { number: 0, shoe: newShoe("classic") });
  const resultOf = (shoe) => checkShoe("classic", { number: 80, shoe }, shoesExpected(atClassic), true)[0].result;
  assert.equal(resultOf(newShoe("classic", 2)), "unknown");
  const { witness } = witnessOn(bettingRoom(makeShare(where)));
  const round = { ...ownSeat().round, player: null, banker: null };
  for (let number = 0; number < 80; number++) {
    witness.open(number, { round: { ...round, number }, names: {}, html: "", bead: null, my_seat: null });
  }
  assert.deepEqual([newShoe("classic"), newShoe("classic", 2)].map(resultOf), ["passed", "failed"]);
});
