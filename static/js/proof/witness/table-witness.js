/** The witness at one table. Every answer passes through it before it is shown. It touches no page. */

import { formatCoins, signed } from "../../amounts.js";
import { _, ngettext } from "../../words.js";
import { readOr } from "../verify/shapes.js";
import { readDeal, seedPairIn, shownRotation } from "./evidence.js";
import { readUpdate } from "./fragments.js";
import { Notebook } from "./notebook.js";

/**
 * @typedef {import("./notebook.js").SeenDeal} SeenDeal
 * @typedef {{seedPair: import("./notebook.js").ShownSeedPair, balanceCents: number}} PlayerState
 * @typedef {import("./notebook.js").Ticket & {before: PlayerState}} Bet
 * @typedef {{alarm: (english: string) => void, remark: (text: string) => void}} Voice
 */

/** @type {(beats: HTMLTemplateElement[]) => boolean} */
const isDeal = (beats) => beats.some((beat) => beat.dataset.beat !== "update");

export class TableWitness {
  /** @type {Voice} */
  #voice;
  /** The seed pair as it stood when "Last result" was filled. */
  #seedPairAtResult;

  /**
   * @param {{owner: string, table: string}} seat
   * @param {PlayerState} shown
   * @param {Voice} voice
   */
  constructor({ owner, table }, shown, voice) {
    this.notebook = new Notebook(owner);
    this.table = table;
    this.shown = shown;
    this.#voice = voice;
    this.#seedPairAtResult = shown.seedPair;
    this.#see(shown);
  }

  /**
   * @template Read
   * @param {() => Read} read
   * @returns {Read | undefined} Undefined if the answer is malformed, which raises an alarm.
   */
  strictly(read) {
    const { commitment } = this.shown.seedPair;
    return readOr(read, (fault) => void this.#sound(this.notebook.sawNonsense(commitment, fault)));
  }

  /**
   * @param {HTMLTemplateElement[]} beats Anything but a deal.
   * @returns {boolean} Whether they may be shown.
   */
  hearUpdate(beats) {
    const read = this.strictly(() => ({
      ...readUpdate(beats, "run-report|last-result"),
      seedPair: seedPairIn(beats[0]),
      rotation: shownRotation(beats[0]),
    }));
    if (!read) return false;
    const before = this.shown;
    if (read.rotation) this.#sound(this.notebook.sawRotation(read.rotation));
    this.#see({ seedPair: read.seedPair ?? before.seedPair, balanceCents: read.balanceCents ?? before.balanceCents });
    const { seedPair, balanceCents } = this.shown;
    // Only a later deal may replace the result of one that was seen here.
    const { commitment, nonce } = this.#seedPairAtResult;
    if (seedPair.commitment === commitment && seedPair.nonce <= nonce) read.lastResult?.remove();
    else if (read.lastResult) this.#seedPairAtResult = seedPair;
    // Another tab's deal may be known to the site before that tab has noted it.
    const isUnderWay =
      this.notebook.seedPair(seedPair.commitment)?.unanswered && seedPair.nonce > before.seedPair.nonce;
    if (balanceCents < before.balanceCents && !isUnderWay && !this.#balancesSince(before).includes(balanceCents)) {
      const amount = formatCoins(before.balanceCents - balanceCents);
      this.#voice.remark(_("Your balance fell by %(amount)s with no deal at this table.", { amount }));
    }
    return true;
  }

  /**
   * Note a bet before it is sent. A request that is sent again keeps its bet.
   * @param {Record<string, number>} stakes
   * @param {{commitment?: string, most?: number, isFree?: boolean}} [terms] `most` is how many deals can come of it.
   *   No stakes mean free hands, unless `isFree` is false.
   * @returns {Bet}
   */
  placeBet(
    stakes,
    { commitment = this.shown.seedPair.commitment, most = 1, isFree = !Object.keys(stakes).length } = {},
  ) {
    const { seedPair } = this.shown;
    this.#see(this.shown);
    const shownNonce = seedPair.commitment === commitment ? seedPair.nonce : 0;
    return {
      ...this.notebook.sawBet({ commitment, table: this.table, stakes, most, isFree }, shownNonce),
      before: this.shown,
    };
  }

  /**
   * @param {Bet} bet
   * @param {HTMLTemplateElement[]} beats The answer to a single bet.
   * @param {boolean} changeAnnounced The site has said that something else changed the player's state.
   * @returns {import("../../felt/roads/beads.js").Bead | undefined} Nothing unless it is a deal that may be shown.
   */
  hearAnswer(bet, beats, changeAnnounced) {
    if (!isDeal(beats)) {
      if (beats.length) this.notebook.sawDeals(bet, []);
      return undefined;
    }
    const read = this.strictly(() => readDeal(beats));
    if (!read) return undefined;
    const deal = { ...read.deal, table: this.table, sent: bet.stakes, balance: read.balanceCents };
    this.noteDeals(bet, [deal], read, changeAnnounced);
    return read.bead;
  }

  /**
   * @param {Bet} bet
   * @param {(SeenDeal & {balance: number})[]} deals
   * @param {PlayerState} after
   * @param {boolean} changeAnnounced
   */
  noteDeals(bet, deals, { seedPair, balanceCents }, changeAnnounced) {
    const net = deals.reduce((sum, deal) => sum + deal.net, 0);
    const known = [this.shown.balanceCents, bet.before.balanceCents, ...this.#balancesSince(bet.before)];
    const odd = [balanceCents - net, deals[0].balance - deals[0].net].find((cents) => !known.includes(cents));
    const noted = odd === undefined || changeAnnounced ? deals : deals.map((deal) => ({ ...deal, balanceOff: true }));
    this.#sound(this.notebook.sawDeals(bet, noted));
    this.#see({ seedPair, balanceCents });
    this.#seedPairAtResult = seedPair;

    const seen = this.notebook.seedPair(bet.commitment);
    const skipped = seen ? deals[deals.length - 1].nonce + 1 - seen.deals.length - seen.dropped - seen.unanswered : 0;
    const remarks = [
      odd !== undefined &&
        _("Your balance also moved by %(amount)s, apart from this deal.", { amount: signed(odd - Number(known[0])) }),
      skipped <= 0 &&
        seen?.chosenHere === false &&
        _("This browser cannot vouch for your secret. To verify later deals, open the envelope at “Is it fair?”."),
      skipped > 0 &&
        ngettext(
          "%(count)s deal was played elsewhere or skipped. To verify later deals, open the envelope at “Is it fair?”.",
          "%(count)s deals were played elsewhere or skipped. To verify later deals, open the envelope at “Is it fair?”.",
          skipped,
        ),
    ];
    this.#voice.remark(remarks.filter(Boolean).join(" "));
  }

  /** @type {(state: PlayerState) => unknown[]} The balances after each deal that any tab has noted since then. */
  #balancesSince({ seedPair }) {
    const later = this.notebook
      .seedPairs()
      .filter((seen) => [seedPair.commitment, seedPair.next].includes(seen.commitment));
    return later.flatMap(({ commitment, deals }) =>
      deals.filter(({ nonce }) => commitment === seedPair.next || nonce >= seedPair.nonce).map((deal) => deal.balance),
    );
  }

  /** @param {PlayerState} shown */
  #see(shown) {
    this.shown = shown;
    this.#sound(this.notebook.sawSeedPair(shown.seedPair));
  }

  /** @param {string[]} alarms */
  #sound(alarms) {
    if (alarms.length) this.#voice.alarm(alarms[0]);
  }
}
