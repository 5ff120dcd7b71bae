/** Checks that a tournament's standings follow from all its rounds, also those that this browser slept through. No DOM. */

import { listOf, readOr, recordOf, ShapeError } from "../../proof/verify/shapes.js";
import { _, ngettext } from "../../words.js";
import { hear } from "../hearing.js";
import { readDealtRound } from "../messages.js";
import { keepBook, keptBook, partsIn } from "../notes.js";
import { expectedAfter, insistOnTable } from "../shoe.js";
import { aboutRound } from "../wording.js";
import { enterRound, faultInOwnSeat, faultInStandings, faultInTerms, openBook } from "./rules.js";

/**
 * @typedef {import("./rules.js").Book} Book
 * @typedef {import("../messages.js").Tournament} Tournament
 *
 * @typedef {object} Claim What the site says of a tournament.
 * @property {import("../hearing.js").Case["where"]} where
 * @property {Tournament} tournament
 * @property {number | null} ownSeat The viewer's seat in the standings.
 * @property {number} lastDealt The room's last dealt round.
 * @property {boolean} isClosed
 *
 * @typedef {(from: number) => Promise<unknown>} Source Gives `{rounds}` from that round on, or undefined if none come.
 *
 * @typedef {object} Finding
 * @property {"checked" | "unproved" | "alarm"} mark
 * @property {string} text
 * @property {number[][]} race Each seat's chips in seat order, at the start and after each hand that was checked.
 */

const readRounds = recordOf({ rounds: listOf(readDealtRound) });

/**
 * Fetch a tournament's rounds. If the site has been restored since the page heard of them, they may have been dealt
 * anew, so the answer counts as none.
 * @type {(code: string, number: number, seedsRetiredAt: string | null) => Source}
 */
export const roundsOnSite = (code, number, seedsRetiredAt) => (from) =>
  fetch(`/rooms/${code}/tournaments/${number}/rounds?from=${from}`)
    .then((answer) => (answer.ok ? answer.json() : undefined))
    .then((told) => (told?.seeds_retired_at === seedsRetiredAt ? told : undefined))
    .catch(() => undefined);

/**
 * Judge the rounds that the book lacks, and enter them. Stop at the first that is wrong, and return what is wrong.
 * @type {(book: Book, claim: Claim, through: number, source: Source) => Promise<string | undefined>}
 */
async function catchUp(book, { where, tournament, isClosed }, through, source) {
  const { table } = book.terms;
  while (book.through < through) {
    const raw = await source(book.through + 1);
    if (raw === undefined) return;
    const rounds = readRounds(raw).rounds.filter(({ number }) => number <= through);
    if (!rounds.length) return;
    for (const round of rounds) {
      if (round.number !== book.through + 1) throw new ShapeError("A round", "the next in order");
      insistOnTable(table, round);
      const expected = book.shoe ? [book.shoe] : [];
      const { mark, text } = await hear({ where: { ...where, table }, round, names: {}, expected });
      if (mark === "alarm") return text;
      const fault = enterRound(book, round, isClosed && round.number === tournament.last_round);
      if (fault) return aboutRound(round.number, fault);
      book.shoe = expectedAfter(table, round);
    }
  }
}

/**
 * Bring a book up to date, and compare it with the standings. A round that has been entered is never entered anew, so
 * the site cannot retell it.
 * @type {(book: Book, claim: Claim, source: Source) => Promise<Finding>}
 */
export async function checkStandings(book, claim, source) {
  const { where, tournament, ownSeat, lastDealt } = claim;
  const through = tournament.last_round ?? lastDealt;
  const parts = partsIn(where.room, where.owner).filter(
    (part) => part.tournament === tournament.number && part.seedsRetiredAt === where.seedsRetiredAt,
  );
  book.fault ??= faultInTerms(book, tournament) ?? faultInOwnSeat(parts, ownSeat);
  if (through > lastDealt) book.fault ??= _("The site counted the tournament’s hands wrongly.");
  try {
    book.fault ??= await catchUp(book, claim, through, source);
  } catch (error) {
    if (!(error instanceof ShapeError)) throw error;
    book.fault = aboutRound(book.through + 1, _("The site’s record of the round cannot be read."));
  }
  const isWhole = book.through >= through;
  if (isWhole) book.fault ??= faultInStandings(book, tournament, through);
  const race = book.race.slice(0, tournament.played + 1);
  if (book.fault) return { mark: "alarm", text: book.fault, race };
  if (!isWhole) {
    return {
      mark: "unproved",
      text: _("The standings are not checked yet, because some hands have not arrived."),
      race,
    };
  }
  book.lastRound ??= tournament.last_round ?? undefined;
  const sentences = [_("This browser has checked that the standings follow from every hand.")];
  if (book.unproved) {
    sentences.push(
      ngettext(
        "%(count)s round is not proved, because a player missed the shuffle or wagers were not played.",
        "%(count)s rounds are not proved, because a player missed the shuffle or wagers were not played.",
        book.unproved,
      ),
    );
  }
  return { mark: "checked", text: sentences.join(" "), race };
}

/** Follows the tournaments of a room that is open in this page, and raises the alarm if one is told falsely. */
export class TournamentWatch {
  #link;
  #sourceFor;
  /** @type {Promise<Finding | undefined>} Checks run one after another, since each goes on from the last. */
  #checking = Promise.resolve(undefined);
  #lastClaim = "";

  /**
   * @param {import("../link.js").Link} link
   * @param {typeof roundsOnSite} sourceFor
   */
  constructor(link, sourceFor = roundsOnSite) {
    this.#link = link;
    this.#sourceFor = sourceFor;
    link.addEventListener("news", () => this.#checkSecrecy());
    this.#checkSecrecy();
  }

  #checkSecrecy() {
    const { round, my_tournament_seat: ownSeat } = this.#link.room;
    const isSecret = round.tournament?.secret && round.state !== "dealt";
    if (isSecret && round.bets.some((bet) => bet.wagers.length && bet.seat !== ownSeat)) {
      this.#link.raise(aboutRound(round.number, _("The site showed another seat’s secret bet.")), { round });
    }
  }

  /**
   * Check the newest standings. Call it whenever the page shows them.
   * @returns {Promise<Finding | undefined>} Undefined if the room has had no tournament.
   */
  follow() {
    const { room, lastDealt, pushed } = this.#link;
    const claim = JSON.stringify([room.tournament, room.my_tournament_seat, lastDealt]);
    const isNew = claim !== this.#lastClaim;
    this.#lastClaim = claim;
    this.#checking = this.#checking
      .catch(() => undefined)
      .then((last) => (isNew || last?.mark === "unproved" ? this.#check(room, lastDealt, pushed) : last));
    return this.#checking;
  }

  /**
   * @param {import("../messages.js").Room} room
   * @param {number} lastDealt
   * @param {import("../link.js").Link["pushed"]} pushed
   */
  async #check({ tournament, code, closed, my_tournament_seat: ownSeat }, lastDealt, pushed) {
    const { where } = this.#link;
    const kept = keptBook(where);
    const isOlder = kept && kept.number > (tournament?.number ?? 0);
    // A tab that is behind another may not have heard of a tournament yet, but only until its first round is dealt.
    const isDenied = isOlder && lastDealt >= kept.terms.firstRound;
    const isOverlaid = kept && tournament && kept.number < tournament.number && tournament.first_round <= kept.through;
    if (kept && !kept.fault && (isDenied || isOverlaid)) {
      kept.fault = _("The site no longer tells of a tournament that this browser saw.");
      keepBook(where, kept);
      this.#link.raise(kept.fault, { tournament, book: kept }, Math.max(lastDealt, 0));
    }
    if (!tournament) return undefined;

    const book = kept?.number === tournament.number ? kept : openBook(tournament);
    const wasFaulty = Boolean(book.fault);
    const onSite = this.#sourceFor(code, tournament.number, where.seedsRetiredAt);
    const pushedRound = pushed && readOr(() => recordOf({ round: readDealtRound })(pushed.raw).round);
    /** @type {Source} */
    const source = async (from) => (pushedRound?.number === from ? { rounds: [pushedRound] } : onSite(from));
    const finding = await checkStandings(book, { where, tournament, ownSeat, lastDealt, isClosed: closed }, source);
    if (!isOlder) keepBook(where, book);
    if (book.fault && !wasFaulty) this.#link.raise(book.fault, { tournament, book }, Math.max(lastDealt, 0));
    return finding;
  }
}
