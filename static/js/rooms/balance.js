/**
 * Follows the balance on a room's page. Other tabs, top-ups and the staff also change it, and the browser cannot check
 * those. So an unexplained difference is shown to the player, but never raises an alarm. No DOM.
 */

import { signed } from "../amounts.js";
import { doubted } from "../proof/witness/finding.js";
import { _ } from "../words.js";

export class BalanceWatch {
  /** @type {Map<number, number>} The judged net of each round since the start. */
  #nets = new Map();
  #start;
  #changesTold = 0;
  /** Whether the site has told of a change that the page does not show yet. */
  isBehind = false;

  /** @param {{cents: number, afterRound: number}} start */
  constructor(start) {
    this.#start = start;
  }

  get startsAfterRound() {
    return this.#start.afterRound;
  }

  /** @param {{cents: number, afterRound: number}} start A balance that needs no explaining, as after a top-up. */
  restart(start) {
    this.#start = start;
    this.#nets.clear();
  }

  /** The site says that something else has changed the balance, or the page may have missed such news. */
  expectChange() {
    this.#changesTold++;
    this.isBehind = true;
  }

  /** @returns {() => void} Call this once the balance that is being fetched has been shown. */
  askAfresh() {
    const told = this.#changesTold;
    return () => {
      this.isBehind = this.#changesTold > told;
    };
  }

  /** @type {(number: number, netCents: number) => void} Only a round's first net is counted. */
  countRound(number, netCents) {
    if (number > this.#start.afterRound && !this.#nets.has(number)) this.#nets.set(number, netCents);
  }

  /** @type {(cents: number) => number} How much of a balance the judged rounds do not explain. */
  unexplained(cents) {
    return [...this.#nets.values()].reduce((left, net) => left - net, cents - this.#start.cents);
  }

  /**
   * @param {number} movedCents How far a verdict moved the balance.
   * @param {number} netCents
   * @returns {() => import("./judge.js").Check[]} Call it again later, since news of another change may be delayed.
   */
  checkMove(movedCents, netCents) {
    const [told, isExplained] = [this.#changesTold, movedCents === netCents || this.isBehind];
    const amounts = { moved: signed(movedCents), net: signed(netCents) };
    const text = _("Your balance changed by %(moved)s, and your wagers came to %(net)s.", amounts);
    return () => (isExplained || this.#changesTold > told ? [] : [doubted(text)]);
  }
}
