/** All messages between a room's page and the site pass through here. A malformed one raises the alarm. No DOM. */

import { readOr, ShapeError } from "../proof/verify/shapes.js";
import { _ } from "../words.js";
import { readRefusal, readRoom } from "./messages.js";
import { keepAlarm, keptAlarm } from "./notes.js";
import { insistOnTable } from "./shoe.js";
import { aboutRound } from "./wording.js";

/** @typedef {import("./messages.js").Room} Room */

/** @type {(room: Room) => number} This only ever rises, as rounds open, take bets and are dealt. */
const progressOf = ({ round }) => round.number * 3 + ["waiting", "betting", "dealt"].indexOf(round.state);

/**
 * Say whether the room may have been at another table between two states. Only a tournament's start moves it, so to
 * leave and come back takes two tournaments.
 * @type {(before: Room, now: Room) => boolean}
 */
const mayHaveMoved = (before, now) =>
  now.table !== before.table || (now.tournament?.number ?? 0) > (before.tournament?.number ?? 0) + 1;

/** @param {unknown} raw */
function readRoomAtItsTable(raw) {
  const room = readRoom(raw);
  insistOnTable(room.table, room.round);
  return room;
}

/**
 * Fires "news" after each push, and "alarm". It fires "restored" if the page must be loaded anew: when the site says
 * that it went back to a backup, or a tournament has moved the room to another table.
 */
export class Link extends EventTarget {
  /** @type {{number: number, raw: unknown} | undefined} The newest ending that was pushed. The witness reads it. */
  pushed;
  /** @type {number | undefined} When the open round's clock runs out, by this browser's own clock. */
  deadline;
  #send;

  /**
   * @param {{room: unknown, ending: unknown}} first What came with the page.
   * @param {{owner: string, table: string, send: (message: object) => Promise<{type: string}>}} page
   */
  constructor(first, { owner, table, send }) {
    super();
    this.#send = send;
    /** The newest state. It may be ahead of the cards on show. */
    this.room = readRoomAtItsTable(first.room);
    if (this.room.table !== table) throw new ShapeError("table", "the page’s");
    /** Rounds before this one may have been dealt at another table. */
    this.firstRound = this.room.round.number;
    /** Notes are filed under these, so no push may change them. */
    this.where = { owner, table, room: this.room.id, seedsRetiredAt: this.room.seeds_retired_at };
    this.#accept(this.room, first.ending);
  }

  /** The last round that was dealt, or -1. Every round before the open one counts. */
  get lastDealt() {
    return this.room.round.number - (this.room.round.state === "dealt" ? 0 : 1);
  }

  /** @param {{room?: unknown, ending?: unknown}} push */
  hearPush(push) {
    const room = this.read(readRoomAtItsTable, push.room);
    if (!room) return;
    const wasRestored = room.seeds_retired_at !== this.where.seedsRetiredAt;
    if (!wasRestored && progressOf(room) < progressOf(this.room)) {
      return this.raise(aboutRound(room.round.number, _("The site went back to an earlier point of play.")), push);
    }
    if (wasRestored || mayHaveMoved(this.room, room)) return void this.dispatchEvent(new Event("restored"));
    this.#accept(room, push.ending);
    this.dispatchEvent(new Event("news"));
  }

  /** @type {(room: Room, ending: unknown) => void} */
  #accept(room, ending) {
    const earlier = room.round.number === this.room.round.number ? this.deadline : undefined;
    const told = Date.now() + (room.seconds_left ?? 0) * 1000;
    // A slow push makes the clock look longer than it is, so the earliest deadline is the best guess.
    this.deadline = room.round.state === "betting" ? Math.min(told, earlier ?? told) : undefined;
    this.room = room;
    if (ending) this.pushed = { number: this.lastDealt, raw: ending };
  }

  /**
   * @template Answer
   * @param {object} message
   * @param {(reply: unknown) => Answer} readAnswer
   * @returns {Promise<Answer | ReturnType<typeof readRefusal> | {type: "lost"}>} An unreadable answer counts as none.
   */
  async ask(message, readAnswer) {
    const reply = await this.#send(message);
    if (reply.type === "lost") return { type: "lost" };
    return (
      (reply.type === "refused" ? this.read(readRefusal, reply) : this.read(readAnswer, reply)) ?? { type: "lost" }
    );
  }

  /**
   * @template Raw, Value
   * @param {(raw: Raw) => Value} read
   * @param {Raw} raw
   * @returns {Value | undefined} Undefined if it is unreadable, in which case the alarm has been raised.
   */
  read(read, raw) {
    const cause = _("The site sent a message that cannot be read.");
    return readOr(
      () => read(raw),
      (fault) => void this.raise(cause, { fault: fault.message, message: raw }),
    );
  }

  /**
   * Raise the alarm. An earlier one that is not yet dismissed, from any tab, is kept with its evidence.
   * @param {string} cause
   * @param {object} evidence
   */
  raise(cause, evidence, number = this.room.round.number) {
    if (!keptAlarm(this.where.room)) keepAlarm(this.where.room, { number, cause, evidence: { cause, ...evidence } });
    this.dispatchEvent(new Event("alarm"));
  }
}
