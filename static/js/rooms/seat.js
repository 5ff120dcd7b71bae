/**
 * This browser's moves for its seat. The site knows a round's cards once it has every share, and could then refuse only
 * the changes that would win. So no tab changes the wagers after the share has been sent. No DOM.
 */

import { betIn, playedFor, rosterOf, sameEntries, stakesOf } from "./bets.js";
import { readDone } from "./messages.js";
import {
  addToNote,
  makeShare,
  noteStaked,
  noteWagers,
  occasionOf,
  placedWagers,
  shareNote,
  wagersSent,
} from "./notes.js";

/**
 * @typedef {object} Wagers
 * @property {number} round
 * @property {number | null} [tournament] The tournament whose chips are meant. Otherwise they are Coins.
 * @property {import("../felt/layout.js").Stakes} stakes
 * @property {boolean} ready
 */

export class Seat {
  #link;
  #wasElsewhere = false;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
  }

  /**
   * @param {string | null} hash
   * @returns {import("./notes.js").ShareNote | undefined} The share, if it is ours and is tied to no other round.
   */
  #usable(hash) {
    const { room, where } = this.#link;
    const note = shareNote(hash);
    if (!note) return undefined;
    const { number, server_seed_hash: commitment } = room.round;
    const here = { ...where, number, commitment, tournament: playedFor(room.round) };
    const tied = { ...here, ...note.madeFor, ...occasionOf(note) };
    return Object.entries(here).every(([name, value]) => Object(tied)[name] === value) ? note : undefined;
  }

  /** The share that this browser holds for the open round. Once the roster is fixed, it must be on it. */
  get share() {
    const { round, my_share_hash: hash } = this.#link.room;
    if (round.state !== "betting") return round.state === "waiting" ? this.#usable(hash) : undefined;
    return round.roster.map((entry) => this.#usable(entry.share_hash)).find(Boolean);
  }

  /** Whether the viewer has a seat that another browser or a program is playing. */
  get isElsewhere() {
    const { my_seat: seat, my_share_hash: next } = this.#link.room;
    // A seat that was left out has no commitment, and stays with whichever browser had it.
    if (next !== null) this.#wasElsewhere = !this.share && !this.#usable(next);
    return seat !== null && this.#wasElsewhere;
  }

  /** Whether the share has gone, which ends this browser's betting in the round. */
  get isFinal() {
    return Boolean(this.share?.sent);
  }

  /** Whether this browser sent Ready and the site accepted it. The room's state could lie, so notes are used. */
  get isReady() {
    const { round } = this.#link.room;
    const last = wagersSent(this.share?.hash ?? "", round.number, playedFor(round)).at(-1);
    return Boolean(last?.ready && last.taken);
  }

  /** Whether the site says that it holds wagers which this browser never placed. */
  get isForged() {
    const bet = betIn(this.#link.room.round, this.#link.room.my_seat);
    return Boolean(this.share && bet?.wagers.length && !bet.by_program && !this.#placed(stakesOf(bet)));
  }

  /** @param {Wagers["stakes"]} stakes */
  #placed(stakes) {
    const { round } = this.#link.room;
    const placed = placedWagers(this.share?.hash ?? "", round.number, playedFor(round));
    return placed?.possible.some((each) => sameEntries(each, stakes)) ?? true;
  }

  /**
   * Send wagers, having noted them. Each message names its round, so none can fall on a later one.
   * @param {Wagers} wagers
   */
  async sendWagers(wagers) {
    const { room, where } = this.#link;
    const note = wagers.round === room.round.number ? this.share : undefined;
    const isOnlyReady = wagers.ready && this.#placed(wagers.stakes);
    if (!note || (note.sent && !isOnlyReady)) return /** @type {const} */ ({ type: "too-late" });
    // Ready can still be sent after the share. It is not noted, so that it cannot change the wagers that are checked.
    const noteAnswer = note.sent ? undefined : noteWagers(note.hash, wagers);
    const reply = await this.#link.ask({ type: "wagers", ...wagers, shareHash: note.hash }, readDone);
    if (reply.type !== "lost") noteAnswer?.(reply.type === "done" ? "taken" : "refused");
    if (reply.type === "done" && Object.keys(wagers.stakes).length) {
      noteStaked(note.hash, { ...where, number: wagers.round, tournament: wagers.tournament ?? null });
    }
    return reply;
  }

  /** Whether the open round's roster awaits a share from this browser. */
  get owesShare() {
    return this.#link.room.round.state === "betting" && Boolean(this.share && !this.share.acknowledged);
  }

  /** Make the wagers final, and send the share. It is safe to repeat until the site has acknowledged it. */
  async sendShare() {
    const note = this.share;
    if (!note || !this.owesShare) return;
    const { room, where } = this.#link;
    // The commitment, roster and shoe are noted first, so that the house cannot pick any of them once it knows the share.
    const sent = note.sent ?? {
      ...where,
      number: room.round.number,
      tournament: playedFor(room.round),
      commitment: room.round.server_seed_hash,
      roster: rosterOf(room.round),
      shoe: room.round.shoe,
      nextShareHash: makeShare(where),
    };
    addToNote(note.hash, { sent });
    const message = { type: "share", round: sent.number, share: note.share, nextShareHash: sent.nextShareHash };
    if ((await this.#link.ask(message, readDone)).type === "done") addToNote(note.hash, { acknowledged: true });
  }

  /** @param {string} name */
  sit(name) {
    return this.#link.ask({ type: "sit", name, shareHash: makeShare(this.#link.where) }, readDone);
  }
}
