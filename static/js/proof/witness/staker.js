/** A staking in progress. It must match casino/strategies/staking.py. No DOM. */

import { PRESETS } from "./presets.js";
import { FACTOR_UNIT } from "./typed-plan.js";

/**
 * @typedef {import("./typed-plan.js").Rule} Rule
 *
 * @typedef {object} Dealt
 * @property {string} winner
 * @property {string} winners Those so far as letters, this one included and ties left out.
 * @property {"wins" | "losses"} [result] What the deal counts among. A push counts among neither.
 * @property {number} netCents
 * @property {number} balanceCents
 */

// The total stake is kept to 30 decimals of a cent, so that rounding never compounds from deal to deal.
const FINE = 10n ** 30n;
/** @type {Record<string, string>} */
const OTHER_SIDE = { player: "banker", banker: "player" };

export class Staker {
  profitCents = 0;
  sitsOut = false;
  saysStop = false;
  #totals = { wins: 0, losses: 0 };
  #streaks = { wins: 0, losses: 0 };
  #rules;
  #baseStakes;
  #base;
  #level;
  #progression;

  /**
   * @param {Readonly<Record<string, number>>} baseStakes Cents by spot.
   * @param {import("./typed-plan.js").Plan} plan
   */
  constructor(baseStakes, plan) {
    this.side = baseStakes.banker ? "banker" : "player";
    this.#rules = plan.rules;
    this.#baseStakes = baseStakes;
    this.#base = BigInt(Object.values(baseStakes).reduce((total, cents) => total + cents, 0)) * FINE;
    this.#progression = PRESETS[plan.preset]?.(plan.line, plan.on);
    this.#level = this.#base * BigInt(this.#progression?.next().value ?? 1);
  }

  /** @returns {Record<string, number>} The stakes now due, without the spots that round to nothing. */
  stakesOn(side = this.side) {
    /** @type {Record<string, number>} */
    const stakes = {};
    for (const [spot, baseCents] of this.sitsOut ? [] : Object.entries(this.#baseStakes)) {
      const cents = Number((BigInt(baseCents) * this.#level) / this.#base);
      if (cents > 0) stakes[spot in OTHER_SIDE ? side : spot] = cents;
    }
    return stakes;
  }

  /** @param {Dealt} dealt */
  record(dealt) {
    const { result, winners } = dealt;
    this.profitCents += dealt.netCents;
    this.sitsOut = false;
    if (result) {
      this.#totals[result]++;
      this.#streaks = { wins: 0, losses: 0, [result]: this.#streaks[result] + 1 };
      if (this.#progression) this.#level = this.#base * BigInt(this.#progression.next(result === "wins").value);
    }
    const lastWinner = { P: "player", B: "banker" }[winners.slice(-1)];
    for (const rule of this.#rules) if (this.#matches(rule, dealt)) this.#apply(rule, lastWinner);
  }

  /** @param {Dealt} dealt A hand that the system sat out. It moves no progression, so only a rule that stops can match. */
  watch(dealt) {
    this.saysStop ||= this.#rules.some((rule) => rule.action === "stop" && this.#matches(rule, dealt));
  }

  /**
   * @param {Rule} rule
   * @param {Dealt} dealt
   * @returns {boolean}
   */
  #matches({ when, count, of, amountCents, pattern, action }, { winner, winners, result, balanceCents }) {
    if (when === "winners") return winner !== "tie" && winners.endsWith(pattern);
    if (/^(profit|balance)_/.test(when)) {
      // A push triggers only rules that stop, because its rebate can take the profit or balance past their amount.
      if (!result && action !== "stop") return false;
      const cents = when.startsWith("profit") ? this.profitCents : balanceCents;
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

  /** @type {(rule: Rule, lastWinner: string | undefined) => void} */
  #apply({ action, value }, lastWinner) {
    if (action === "multiply") this.#level = floorDivide(this.#level * BigInt(value), BigInt(FACTOR_UNIT));
    else if (action === "add") this.#level += BigInt(value) * FINE;
    else if (action === "set") this.#level = BigInt(value) * FINE;
    else if (action === "reset") this.#level = this.#base;
    else if (action === "switch") this.side = OTHER_SIDE[this.side];
    else if (action === "follow" && lastWinner) this.side = lastWinner;
    else if (action === "oppose" && lastWinner) this.side = OTHER_SIDE[lastWinner];
    else if (action === "back_player") this.side = "player";
    else if (action === "back_banker") this.side = "banker";
    else if (action === "sit_out") this.sitsOut = true;
    else if (action === "stop") this.saysStop = true;
  }
}

/**
 * Divide and round down, where `/` rounds towards zero. The stake may be negative between two rules.
 * @param {bigint} dividend
 * @param {bigint} divisor
 */
function floorDivide(dividend, divisor) {
  return dividend / divisor - (dividend % divisor < 0n ? 1n : 0n);
}
