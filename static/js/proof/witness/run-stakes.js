/**
 * The server picks the wagers in a run, so the browser works them out too, in order to check them. This must match
 * `Run` in casino/strategies/plans.py. No DOM.
 */

import { Staker } from "./staker.js";

/** @typedef {import("./notebook.js").SeenDeal} SeenDeal */

/** @type {Record<string, string | undefined>} */
const LETTER_OF = { player: "P", banker: "B" };

export class RunStakes {
  #deals = 0;
  #profitCents = 0;
  /** The run's winners as letters, with ties left out. */
  #winners = "";
  #ended = false;
  #baseStakes;
  #plan;
  #staker;

  /**
   * @param {Readonly<Record<string, number>>} baseStakes Cents by spot.
   * @param {import("./typed-plan.js").Plan} plan
   * @param {import("./system-choices.js").SystemChoices} [choices] Only a system has them.
   */
  constructor(baseStakes, plan, choices) {
    this.#baseStakes = baseStakes;
    this.#plan = plan;
    this.#staker = new Staker(baseStakes, plan);
    this.choices = choices;
  }

  /**
   * Take the run's next deals.
   * @param {Omit<SeenDeal, "sent">[]} deals
   * @param {number[]} balances The cents after each.
   * @returns {SeenDeal[]} The deals, each with the stakes that the plan asked for.
   */
  follow(deals, balances) {
    return deals.map((deal, index) => {
      const { stakes, isSatOut, isOver } = this.next();
      const doubt = this.choices?.trustsWinners && { winnersTrusted: true };
      this.#ended = isOver;
      this.#record(deal, balances[index], isSatOut);
      return { ...deal, sent: stakes, ...doubt };
    });
  }

  /**
   * @returns {{stakes: Record<string, number>, isSatOut: boolean, isOver: boolean}} The next hand. It has no stakes if
   *   the system sits it out, or if the run is over.
   */
  next() {
    if (this.choices?.beginHand()) this.#staker = new Staker(this.#baseStakes, this.#plan);
    const staker = this.#staker;
    const dueCents = sum(Object.values(staker.stakesOn()));
    const side = this.choices ? this.choices.sideFor(staker.side, dueCents, staker.profitCents) : staker.side;
    const isOver = this.#ended || (side ? dueCents : 0) - this.#profitCents > this.#plan.stopLossCents;
    return { stakes: side && !isOver ? staker.stakesOn(side) : {}, isSatOut: !side && !isOver, isOver };
  }

  /** @type {(deal: Omit<SeenDeal, "sent">, balanceCents: number, isSatOut: boolean) => void} */
  #record(deal, balanceCents, isSatOut) {
    const { paid, winner, net } = deal;
    this.#deals++;
    this.#profitCents += net;
    this.#winners += LETTER_OF[winner] ?? "";
    this.choices?.record(deal);
    const dealt = { winner, winners: this.choices?.winners ?? this.#winners, netCents: net, balanceCents };
    // The rebate counts towards the profit, but never turns a push into a win.
    const gain = sum(Object.values(paid).map(([stake, payout]) => payout - stake));
    if (isSatOut) this.#staker.watch(dealt);
    else this.#staker.record({ ...dealt, result: gain ? (gain > 0 ? "wins" : "losses") : undefined });
    const { deals, stopProfitCents } = this.#plan;
    this.#ended ||= this.#staker.saysStop || this.#profitCents >= stopProfitCents || this.#deals === deals;
  }
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}
