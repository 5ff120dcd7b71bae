/** Has each round that this browser took part in judged, even if the player did not see it. No DOM. */

import { ShapeError } from "../proof/verify/shapes.js";
import { readFelt } from "../proof/witness/felt.js";
import { _ } from "../words.js";
import { coinsNetOf, netOf, rosterOf, stakesOf } from "./bets.js";
import { hear, ownBetIn, partsOf, waitForSecondLook } from "./hearing.js";
import { handOn, leftBehindFor } from "./left-behind.js";
import { readEnding, readEndingAnswer } from "./messages.js";
import {
  addToNote,
  expectOtherShoesToWait,
  expectShoe,
  partsIn,
  placedWagers,
  shareNote,
  wagersSent,
} from "./notes.js";
import { expectedAfter, insistOnTable } from "./shoe.js";
import { aboutRound } from "./wording.js";

const ROSTERS_KEPT = 10;

/**
 * @typedef {object} Dealt A round as the site handed it over. Without `ending`, it was withheld or cannot be read.
 * @property {number} number
 * @property {unknown} raw
 * @property {HTMLTemplateElement[]} beats
 * @property {import("./messages.js").Ending} [ending]
 * @property {ReturnType<typeof readFelt>} [felt] What the beats will show.
 * @property {import("./messages.js").Bet} [ownBet]
 * @property {string} [fault]
 *
 * @typedef {object} Summary How a round went for the player.
 * @property {number} number
 * @property {import("./wording.js").Mark} mark
 * @property {string} text
 * @property {import("../felt/layout.js").Stakes} stakes
 * @property {number | null} netCents Null if the wagers were not played, or if nothing trustworthy is known of them.
 * @property {string | null} dropped
 * @property {boolean} [inChips] Whether the round was a tournament's.
 * @property {string} [url] Where to check a round that does not belong to this page.
 */

export class Witness {
  #link;
  #balance;
  #beatsIn;
  /** @type {Map<number, import("./hearing.js").Case["seenRoster"]>} What this page first saw of the latest rosters. */
  #seenRosters = new Map();
  /** @type {Summary | undefined} The latest round in which the player had wagers. */
  lastOwn;

  /**
   * @param {import("./link.js").Link} link
   * @param {import("./balance.js").BalanceWatch} balance
   * @param {(html: string) => HTMLTemplateElement[]} beatsIn
   */
  constructor(link, balance, beatsIn) {
    this.#link = link;
    this.#balance = balance;
    this.#beatsIn = beatsIn;
    link.addEventListener("news", () => {
      const { round } = link.room;
      if (round.state !== "betting" || this.#seenRosters.has(round.number)) return;
      this.#seenRosters.set(round.number, {
        commitment: round.server_seed_hash,
        roster: rosterOf(round),
        shoe: round.shoe,
      });
      this.#seenRosters.delete(round.number - ROSTERS_KEPT);
    });
  }

  /** @param {import("./messages.js").Round} round One from before this page opened may be from another table. */
  #whereOf({ number, table }) {
    const { where, firstRound } = this.#link;
    return table && number < firstRound ? { ...where, table } : where;
  }

  /** @type {(number: number, raw: unknown) => Dealt} */
  open(number, raw) {
    try {
      const ending = readEnding(raw);
      if (ending.round.number !== number) throw new ShapeError("round.number", String(number));
      const where = this.#whereOf(ending.round);
      insistOnTable(where.table, ending.round);
      // This is noted at once, because the player may bet on the next round before this one has been judged.
      const next = expectedAfter(where.table, ending.round);
      if (next) expectShoe(where, next);
      expectOtherShoesToWait(where, number);
      // A round from another table is judged, but cannot be shown on this felt.
      const isHere = where.table === this.#link.where.table;
      const beats = isHere ? this.#beatsIn(ending.html) : [];
      const felt = isHere && (ending.round.player || ending.html) ? readFelt(beats) : undefined;
      const ownBet = ownBetIn({ where, round: ending.round, toldSeat: ending.my_seat });
      return { number, raw, beats, ending, felt, ownBet };
    } catch (error) {
      if (!(error instanceof ShapeError)) throw error;
      return { number, raw, beats: [], fault: error.message };
    }
  }

  /**
   * @param {number} number A round that has been dealt.
   * @returns {Promise<Dealt | undefined>} Undefined if no answer comes.
   */
  async obtain(number) {
    const { pushed } = this.#link;
    if (pushed?.number === number) return this.open(number, pushed.raw);
    const reply = await this.#link.ask({ type: "round", number }, readEndingAnswer);
    return reply.type === "lost" ? undefined : this.open(number, reply.type === "ending" ? reply.ending : reply);
  }

  /**
   * @param {Dealt} dealt
   * @param {{wasSeen: boolean, movedCents?: number}} showing `movedCents` is how far its verdict moved the balance.
   * @returns {Promise<Summary>}
   */
  async judge({ number, raw, ending, felt, ownBet, fault }, { wasSeen, movedCents }) {
    const where = ending ? this.#whereOf(ending.round) : this.#link.where;
    const coinsCents = coinsNetOf(ending?.round, ownBet);
    // Count only rounds that are shown or noted. Otherwise a site could invent one to explain Coins that it took.
    if (movedCents !== undefined || partsOf(where, number).length) this.#balance.countRound(number, coinsCents);
    const { mark, text } = ending
      ? await hear({
          where,
          round: ending.round,
          names: ending.names,
          toldSeat: ending.my_seat,
          shown: felt && { ...felt, bead: ending.bead },
          seenRoster: this.#seenRosters.get(number),
          pageChecks: movedCents === undefined ? undefined : this.#balance.checkMove(movedCents, coinsCents),
        })
      : /** @type {const} */ ({
          mark: "alarm",
          text: aboutRound(number, _("The site’s record of the round cannot be read.")),
        });
    const parts = partsOf(where, number);
    // An alarm that has been raised once, and dismissed, is not raised again by a reload.
    if (mark === "alarm" && !(parts.length && parts.every((part) => part.checked))) {
      const notes = parts.map((part) => ({ ...part, wagersSent: wagersSent(part.hash, number, part.tournament) }));
      this.#link.raise(text, { fault, ending: raw, notes }, number);
    }
    const dropped = ownBet?.dropped ?? null;
    const inChips = Boolean(ending?.round.tournament);
    const own = { stakes: stakesOf(ownBet), netCents: dropped ? null : netOf(ownBet), dropped, inChips };
    const summary = mark === "alarm" ? unjudged(number, parts, mark, text) : { number, mark, text, ...own };
    this.#conclude(summary, parts, wasSeen);
    return summary;
  }

  /** @type {(summary: Summary, parts: import("./notes.js").ShareNote[], wasSeen: boolean) => void} */
  #conclude(summary, parts, wasSeen) {
    const hadWagers = Object.keys(summary.stakes).length > 0;
    if (hadWagers && summary.number >= (this.lastOwn?.number ?? 0)) this.lastOwn = summary;
    // The next round could replace a "Not proved" mark at once, so keep it in the list until the player has seen it.
    const isNews = wasSeen ? summary.mark === "unproved" : hadWagers || summary.mark !== "proved";
    for (const { hash, checked } of parts) {
      if (!checked) addToNote(hash, { checked: true, missed: isNews ? summary : undefined });
    }
  }

  /**
   * Judge the rounds that ended while this browser was away, or was still showing an earlier one.
   * @param {number} onShow This round is judged as it is shown.
   */
  async judgeMissed(onShow) {
    const { where } = this.#link;
    for (const part of partsIn(where.room, where.owner).filter(({ checked }) => !checked)) {
      const { number } = part;
      if (part.seedsRetiredAt !== where.seedsRetiredAt) {
        const text = _("This round cannot be checked: the site says that it was restored from a backup.");
        addToNote(part.hash, { checked: true, missed: unjudged(number, [part], "unproved", text) });
      } else if (number < onShow || (await this.#staysBehind(number))) {
        const dealt = (number < onShow || (await this.#deniesRound(number - 1))) && (await this.obtain(number));
        const text = aboutRound(number, _("The site has not sent this round’s result yet."));
        if (dealt) await this.judge(dealt, { wasSeen: false });
        else if (!shareNote(part.hash)?.checked)
          addToNote(part.hash, { missed: unjudged(number, [part], "unproved", text) });
      }
    }
  }

  /** @param {number | null} number The player's latest round, according to the site. It may be another browser's. */
  async judgeLastOwn(number) {
    if (number === null || number > this.#link.lastDealt) return;
    const dealt = number > (this.lastOwn?.number ?? -1) && (await this.obtain(number));
    if (dealt) await this.judge(dealt, { wasSeen: false });
  }

  /**
   * @param {number} number A round that this browser has seen open, perhaps in a tab that is ahead of this one.
   * @returns {Promise<boolean>} Whether this page is still at an earlier round after a moment's wait.
   */
  async #staysBehind(number) {
    if (number > this.#link.room.round.number) await waitForSecondLook();
    return number > this.#link.room.round.number;
  }

  /** @param {number} number */
  async #deniesRound(number) {
    return (await this.#link.ask({ type: "round", number }, readEndingAnswer)).type === "refused";
  }

  /** @param {import("./notes.js").RoomPage | undefined} before The room's page that this tab last held. */
  recall(before) {
    if (before) handOn(before, this.#link.where);
  }

  /** @returns {(Summary & {hash: string})[]} The rounds that the player has not seen, oldest first. */
  missed() {
    const { room, owner } = this.#link.where;
    const own = partsIn(room, owner).flatMap(({ hash, missed }) => (missed ? [{ ...missed, hash }] : []));
    return [...leftBehindFor({ room, owner }), ...own];
  }
}

/**
 * Sum up a round whose record is missing or false, from the browser's notes alone.
 * @type {(number: number, parts: ReturnType<typeof partsIn>, mark: Summary["mark"], text: string) => Summary}
 */
function unjudged(number, [part], mark, text) {
  const stakes = (part && placedWagers(part.hash, number, part.tournament)?.meant[0]) ?? {};
  return { number, mark, text, stakes, netCents: null, dropped: null };
}
