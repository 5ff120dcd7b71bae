/**
 * The server picks the wagers in a run, so the browser works them out too, in order to check them. This must match
 * `Run` in casino/strategies/plans.py. No DOM.
 */

import { PRESETS } from "./presets.js";
import { FACTOR_UNIT } from "./typed-plan.js";

/** @typedef {import("./notebook.js").SeenDeal} SeenDeal */
/** @typedef {import("./typed-plan.js").Rule} Rule */
/** @typedef {"wins" | "losses" | undefined} Result What a deal counts among. A push counts among neither. */

// The total stake is kept to 30 decimals of a cent, so that rounding never compounds from deal to deal.
const FINE = 10n ** 30n;
/** @type {Record<string, string>} */
const OTHER_SIDE = { player: "banker", banker: "player" };
/** @type {Record<string, string | undefined>} */
const LETTER_OF = { player: "P", banker: "B" };

export class RunStakes {
  #deals = 0;
  #totals = { wins: 0, losses: 0 };
  #streaks = { wins: 0, losses: 0 };
  #profitCents = 0;
  /** The run's winners as letters, with ties left out. */
  #winners = "";
  #lastWinner = "";
  #sitsOut = false;
  #ended = false;
  #plan;
  #baseStakes;
  #base;
  #level;
  #side;
  #system;

  /**
   * @param {Readonly<Record<string, number>>} baseStakes Cents by spot.
   * @param {import("./typed-plan.js").Plan} plan
   */
  constructor(baseStakes, plan) {
    this.#plan = plan;
    this.#baseStakes = baseStakes;
    this.#base = BigInt(sum(Object.values(baseStakes))) * FINE;
    this.#side = baseStakes.banker ? "banker" : "player";
    this.#system = PRESETS[plan.preset]?.(plan.line);
    this.#level = this.#base * BigInt(this.#system?.next().value ?? 1);
  }

  /**
   * Take the run's next deals.
   * @param {Omit<SeenDeal, "sent">[]} deals
   * @param {number[]} balances The cents after each.
   * @returns {SeenDeal[]} The deals, each with the stakes that the plan asked for.
   */
  follow(deals, balances) {
    return deals.map((deal, index) => {
      const sent = this.nextStakes();
      this.#record(deal, balances[index]);
      return { ...deal, sent };
    });
  }

  /** @returns {Record<string, number>} Without the spots that round to nothing. A run that has ended stakes none. */
  nextStakes() {
    /** @type {Record<string, number>} */
    const stakes = {};
    for (const [spot, baseCents] of this.#sitsOut ? [] : Object.entries(this.#baseStakes)) {
      const cents = Number((BigInt(baseCents) * this.#level) / this.#base);
      if (cents > 0) stakes[spot in OTHER_SIDE ? this.#side : spot] = cents;
    }
    this.#ended ||= sum(Object.values(stakes)) - this.#profitCents > this.#plan.stopLossCents;
    return this.#ended ? {} : stakes;
  }

  /**
   * @param {Omit<SeenDeal, "sent">} deal
   * @param {number} balanceCents
   */
  #record({ paid, winner, net }, balanceCents) {
    // The rebate counts towards the profit, but never turns a push into a win.
    const gain = sum(Object.values(paid).map(([stake, payout]) => payout - stake));
    /** @type {Result} */
    const result = gain ? (gain > 0 ? "wins" : "losses") : undefined;
    this.#deals++;
    this.#profitCents += net;
    this.#sitsOut = false;
    if (LETTER_OF[winner]) {
      this.#winners += LETTER_OF[winner];
      this.#lastWinner = winner;
    }
    if (result) {
      this.#totals[result]++;
      this.#streaks = { wins: 0, losses: 0, [result]: this.#streaks[result] + 1 };
      if (this.#system) this.#level = this.#base * BigInt(this.#system.next(result === "wins").value);
    }
    for (const rule of this.#plan.rules) if (this.#matches(rule, winner, result, balanceCents)) this.#apply(rule);
    this.#ended ||= this.#profitCents >= this.#plan.stopProfitCents || this.#deals === this.#plan.deals;
  }

  /**
   * @param {Rule} rule
   * @param {string} winner
   * @param {Result} result
   * @param {number} balanceCents
   * @returns {boolean}
   */
  #matches({ when, count, of, amountCents, pattern, action }, winner, result, balanceCents) {
    if (when === "winners") return winner !== "tie" && this.#winners.endsWith(pattern);
    if (/^(profit|balance)_/.test(when)) {
      // A push triggers only rules that stop, because its rebate can take the profit or balance past their amount.
      if (!result && action !== "stop") return false;
      const cents = when.startsWith("profit") ? this.#profitCents : balanceCents;
      return when.endsWith("above") ? cents > amountCents : cents < amountCents;
    }
    if (!result) return false;
    if (of === "deals") return (this.#totals.wins + this.#totals.losses) % count === 0;
    if (of !== result) return false;
    const streak = this.#streaks[result];
    if (when === "first_streak") return streak === count;
    if (when === "streak_above") return streak > count;
    if (when === "streak_below") return streak < count;
    return (when === "every" ? this.#totals[result] : streak) % count === 0;
  }

  /** @param {Rule} rule */
  #apply({ action, value }) {
    if (action === "multiply") this.#level = floorDivide(this.#level * BigInt(value), BigInt(FACTOR_UNIT));
    else if (action === "add") this.#level += BigInt(value) * FINE;
    else if (action === "set") this.#level = BigInt(value) * FINE;
    else if (action === "reset") this.#level = this.#base;
    else if (action === "switch") this.#side = OTHER_SIDE[this.#side];
    else if (action === "follow" && this.#lastWinner) this.#side = this.#lastWinner;
    else if (action === "oppose" && this.#lastWinner) this.#side = OTHER_SIDE[this.#lastWinner];
    else if (action === "back_player") this.#side = "player";
    else if (action === "back_banker") this.#side = "banker";
    else if (action === "sit_out") this.#sitsOut = true;
    else if (action === "stop") this.#ended = true;
  }
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}

/**
 * Divide and round down, where `/` rounds towards zero. The stake may be negative between two rules.
 * @param {bigint} dividend
 * @param {bigint} divisor
 */
function floorDivide(dividend, divisor) {
  return dividend / divisor - (dividend % divisor < 0n ? 1n : 0n);
}
