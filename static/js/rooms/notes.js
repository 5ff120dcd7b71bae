/**
 * This browser's shares, and what it noted before sending each. No DOM.
 *
 * Every share and every wager has a storage key of its own, so that two tabs never write over each other's. Where
 * storage is blocked or full, notes last as long as the page.
 */

import { sha256Hex } from "../proof/verify/sha256.js";
import { randomHex } from "../random.js";
import { load, save } from "../storage.js";

/**
 * @typedef {object} Sending What the page showed when a share was first sent.
 * @property {string} owner
 * @property {string} room
 * @property {string | null} seedsRetiredAt
 * @property {string} table
 * @property {number} number
 * @property {number | null} [tournament] The tournament whose chips were staked. Otherwise they were Coins.
 * @property {string} commitment
 * @property {[number, string][]} roster
 * @property {import("./shoe.js").Shoe} [shoe] At a table with a running shoe.
 * @property {string} nextShareHash
 *
 * @typedef {Pick<Sending, "owner" | "room" | "seedsRetiredAt" | "table" | "number" | "tournament">} Occasion One
 *   player's part in one round.
 * @typedef {Pick<Sending, "owner" | "room" | "seedsRetiredAt" | "table">} Where
 * @typedef {import("../felt/layout.js").Stakes} Stakes
 *
 * @typedef {object} ShareNote
 * @property {string} hash
 * @property {string} share
 * @property {number} madeAt
 * @property {{room: string, owner: string}} [madeFor] Who may use it, and where. Notes in the first format lack this.
 * @property {Sending} [sent]
 * @property {true} [acknowledged]
 * @property {true} [checked]
 * @property {import("./witness.js").Summary} [missed] The result of a round that the player missed, until they read it.
 * @property {{room: string, owner: string, summary: import("./witness.js").Summary}} [leftBehind] The room and player
 *   whose page must list this unchecked round, and what it says of the round.
 *
 * @typedef {object} WagerNote Notes in the first format have only `stakes` and `taken`.
 * @property {Stakes} stakes
 * @property {number} [round]
 * @property {number | null} [tournament]
 * @property {number} [order] It rises with each message that is sent.
 * @property {boolean} [ready]
 * @property {true} [taken]
 * @property {true} [refused] The refusal came after the share had gone, when the site may have known the cards.
 */

const SHARES = "ganbate.rooms.share.";
const WAGERS = "ganbate.rooms.wagers.";
const STAKED = "ganbate.rooms.staked.";
const ALARMS = "ganbate.rooms.alarm.";
const SHOES = "ganbate.rooms.shoe.";
const BOOKS = "ganbate.rooms.tournament.";
const STANDINGS_SEEN = "ganbate.rooms.standing.";
const IN_SIGHT = "ganbate.rooms.in-sight.";
const LAST_PAGE = "ganbate.rooms.last-page";
const CHECKED_KEPT = 100;
const KEPT_MS = 31 * 24 * 60 * 60 * 1000;

/** @type {Map<string, unknown>} */
const unstored = new Map();

/** @type {(key: string) => any} */
const read = (key) => unstored.get(key) ?? load(key);

/** @type {(key: string, value: unknown) => void} */
function write(key, value) {
  if (save(key, value) || value === undefined) return void unstored.delete(key);
  unstored.set(key, value);
  // An older copy must not outlive the page, or a share that has been sent would look unused after a reload.
  save(key, undefined);
}

/** @param {string} prefix */
function keysUnder(prefix) {
  const keys = new Set(unstored.keys());
  try {
    for (let place = 0; place < localStorage.length; place++) keys.add(localStorage.key(place) ?? "");
  } catch {
    // Storage is blocked, so the page's own notes are all that there is.
  }
  return [...keys].filter((key) => key.startsWith(prefix));
}

/**
 * @param {{room: string, owner: string}} where
 * @returns {string} The commitment of a new share, which is kept before anyone is told of it.
 */
export function makeShare({ room, owner }) {
  const share = randomHex(32);
  const hash = sha256Hex(share);
  write(SHARES + hash, { hash, share, madeFor: { room, owner }, madeAt: Date.now() });
  return hash;
}

/**
 * @param {string | null | undefined} hash
 * @returns {ShareNote | undefined} Undefined if this browser does not hold that share.
 */
export function shareNote(hash) {
  const note = read(SHARES + hash);
  return typeof note?.share === "string" && sha256Hex(note.share) === hash ? note : undefined;
}

/**
 * @param {string} hash
 * @param {Partial<ShareNote>} more
 */
export function addToNote(hash, more) {
  const note = shareNote(hash);
  if (note) write(SHARES + hash, { ...note, ...more });
}

/** @returns {ShareNote[]} */
export function allNotes() {
  return keysUnder(SHARES)
    .map(read)
    .filter((note) => note?.hash);
}

/** @type {(shareHash: string) => Occasion | undefined} The round in which the server first took wagers under it. */
export const stakedUnder = (shareHash) => read(STAKED + shareHash);

/** @type {(shareHash: string, occasion: Occasion) => void} The first note stays, since those wagers began the round. */
export const noteStaked = (shareHash, occasion) => write(STAKED + shareHash, stakedUnder(shareHash) ?? occasion);

/** @type {(note: ShareNote) => Occasion | undefined} The round in which a share was used, if any. */
export const occasionOf = (note) => note.sent ?? stakedUnder(note.hash);

/**
 * @param {string} room
 * @param {string} owner
 * @returns {(Occasion & ShareNote)[]} The rounds in which this player sent a share or had wagers taken, oldest first.
 */
export function partsIn(room, owner) {
  return allNotes()
    .flatMap((note) => {
      const occasion = occasionOf(note);
      return occasion?.room === room && occasion.owner === owner ? [{ ...note, ...occasion }] : [];
    })
    .sort((one, other) => one.number - other.number);
}

/** @type {(event: StorageEvent) => boolean} Whether another tab has noted a share or a wager. */
export const isNoteOfPlay = ({ key }) =>
  [SHARES, WAGERS].some((prefix) => key?.startsWith(prefix)) && key !== `${WAGERS}probe`;

/**
 * @param {string} shareHash
 * @param {number} round
 * @param {number | null} [tournament] Wagers that were meant for anything else can never be played, and are left out.
 * @returns {WagerNote[]} What this browser has sent for that round, oldest first.
 */
export function wagersSent(shareHash, round, tournament = null) {
  return keysUnder(`${WAGERS}${shareHash}.`)
    .map(read)
    .filter((note) => note?.stakes && (note.round ?? round) === round && (note.tournament ?? null) === tournament)
    .sort((one, other) => (one.order ?? 0) - (other.order ?? 0));
}

/**
 * Note wagers before they are sent, under the share of their round.
 * @param {string} shareHash
 * @param {import("./seat.js").Wagers} wagers
 * @returns {(outcome: "taken" | "refused") => void} Takes the answer. Wagers that get none may or may not stand.
 */
export function noteWagers(shareHash, wagers) {
  const prefix = `${WAGERS}${shareHash}.`;
  const key = prefix + randomHex(8);
  // Only wagers that were answered before these were sent are sure to be replaced by them.
  const replaced = keysUnder(prefix).filter((each) => read(each)?.taken);
  const note = { ...wagers, order: (wagersSent(shareHash, wagers.round, wagers.tournament).at(-1)?.order ?? 0) + 1 };
  write(key, note);
  return (outcome) => {
    if (outcome === "refused") return write(key, shareNote(shareHash)?.sent && { ...note, refused: true });
    write(key, { ...note, taken: true });
    for (const each of replaced) write(each, undefined);
  };
}

/**
 * @param {string} shareHash
 * @param {number} round
 * @param {number | null} [tournament]
 * @returns {{possible: Stakes[], meant: Stakes[]} | undefined} `possible` has all the stakes that an honest server
 *   could hold, and `meant` has the latest sent. The result is undefined if storage is full, since another tab's wagers
 *   may then be missing.
 */
export function placedWagers(shareHash, round, tournament) {
  const isInStorage = load(SHARES + shareHash) !== undefined;
  const canNote = save(`${WAGERS}probe`, "x".repeat(400)) && save(`${WAGERS}probe`, undefined);
  if (isInStorage && !canNote) return undefined;
  const notes = wagersSent(shareHash, round, tournament);
  const unrefused = notes.filter((note) => !note.refused).map((note) => note.stakes);
  const last = notes.filter((note) => note.order === notes.at(-1)?.order).map((note) => note.stakes);
  return {
    possible: notes.some((note) => note.taken) ? unrefused : [...unrefused, {}],
    meant: notes.length ? last : [{}],
  };
}

/** Forget all but the latest rounds that have been checked, and any share older than a room can be. */
export function forgetOldNotes() {
  const notes = allNotes().sort((one, other) => other.madeAt - one.madeAt);
  const checked = notes.filter((note) => note.checked).slice(CHECKED_KEPT);
  for (const { hash } of [...checked, ...notes.filter((note) => note.madeAt < Date.now() - KEPT_MS)]) {
    for (const key of [SHARES + hash, STAKED + hash, ...keysUnder(`${WAGERS}${hash}.`)]) write(key, undefined);
  }
  for (const key of [SHOES, BOOKS, STANDINGS_SEEN].flatMap(keysUnder)) {
    if (read(key)?.notedAt < Date.now() - KEPT_MS) write(key, undefined);
  }
  // Remove the expired marks that crashed tabs left behind.
  for (const key of keysUnder(IN_SIGHT)) if (read(key) < Date.now()) write(key, undefined);
}

/** @type {(room: string, tab: string, until: number | undefined) => void} Tell other tabs that this one is in sight. */
export const noteInSight = (room, tab, until) => write(`${IN_SIGHT}${room}.${tab}`, until);

/** @type {(room: string) => boolean} */
export const isAnyTabInSight = (room) => keysUnder(`${IN_SIGHT}${room}.`).some((key) => read(key) > Date.now());

/** @typedef {{room: string, owner: string, path: string}} RoomPage */

/** @type {(page: RoomPage) => RoomPage | undefined} Note this tab's room, and return the one that it had before. */
export function notePage(page) {
  const before = load(LAST_PAGE, "sessionStorage");
  save(LAST_PAGE, page, "sessionStorage");
  return /** @type {RoomPage | undefined} */ (before);
}

/** @type {(key: string, where: Where) => any} A restore may deal rounds anew, so what was noted before it is void. */
const readSinceRestore = (key, where) =>
  read(key)?.seedsRetiredAt === where.seedsRetiredAt ? read(key).value : undefined;

/** @type {(key: string, where: Where, value: object) => void} */
const writeDated = (key, { seedsRetiredAt }, value) => write(key, { seedsRetiredAt, value, notedAt: Date.now() });

/**
 * @param {Where} where
 * @returns {import("./shoe.js").Expected[]} How the table's shoe had to stand before the latest rounds that were seen.
 */
export function shoesExpected(where) {
  const expected = readSinceRestore(`${SHOES}${where.room}.${where.table}`, where);
  return Array.isArray(expected) ? expected : [];
}

/**
 * Note how the shoe must stand before a round. The first note stays, so that the site cannot tell a round anew.
 * @type {(where: Where, next: import("./shoe.js").Expected) => void}
 */
export function expectShoe(where, next) {
  const earlier = shoesExpected(where);
  if (earlier.some(({ number }) => number === next.number)) return;
  writeDated(`${SHOES}${where.room}.${where.table}`, where, [...earlier, next].slice(-CHECKED_KEPT));
}

/**
 * Note that a round at this table has left the room's other shoes as they were. Without this, the site could claim that
 * one of them had been dealt out meanwhile.
 * @type {(where: Where, number: number) => void}
 */
export function expectOtherShoesToWait(where, number) {
  const prefix = `${SHOES}${where.room}.`;
  for (const table of keysUnder(prefix).map((key) => key.slice(prefix.length))) {
    const there = { ...where, table };
    const waiting = table !== where.table && shoesExpected(there).find((each) => each.number === number);
    if (waiting) expectShoe(there, { ...waiting, number: number + 1 });
  }
}

/** @type {(where: Where) => import("./tournament/rules.js").Book | undefined} The room's latest tournament. */
export function keptBook(where) {
  const book = readSinceRestore(BOOKS + where.room, where);
  const isWhole = book?.terms?.seats && book.race?.length === book.handRounds?.length + 1;
  return isWhole ? structuredClone(book) : undefined;
}

/** @type {(where: Where, book: import("./tournament/rules.js").Book) => void} */
export const keepBook = (where, book) => writeDated(BOOKS + where.room, where, book);

/** @type {(where: Where) => import("./tournament/news.js").Seen | undefined} */
export const lastSeenStanding = (where) => readSinceRestore(`${STANDINGS_SEEN}${where.room}.${where.owner}`, where);

/** @type {(where: Where, seen: import("./tournament/news.js").Seen) => void} */
export const noteStandingSeen = (where, seen) =>
  writeDated(`${STANDINGS_SEEN}${where.room}.${where.owner}`, where, seen);

/** @typedef {{number: number, cause: string, evidence: object}} Alarm */

/** @type {(room: string) => Alarm | undefined} */
export const keptAlarm = (room) => read(ALARMS + room);

/** @type {(room: string, alarm: Alarm | undefined) => void} */
export const keepAlarm = (room, alarm) => write(ALARMS + room, alarm);
