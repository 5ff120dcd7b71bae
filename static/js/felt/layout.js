/** The stakes on the felt, and the ways to change them. No DOM. */

import { formatCoins, Refusal } from "../amounts.js";
import { _ } from "../words.js";

/** @typedef {Readonly<Record<string, number>>} Stakes Cents by spot; a bare spot is left out. */

/** @typedef {(amounts: Record<string, string>) => string} Wording Words a refusal of stakes that are not Coins. */

const MAX_UNDO = 200;

export class TooFewCoins extends Refusal {}
/** @type {Record<string, string | undefined>} */
const RIVAL = { player: "banker", banker: "player" };

/** @type {(stakes: Stakes) => number} */
export function totalOf(stakes) {
  return Object.values(stakes).reduce((sum, cents) => sum + cents, 0);
}

/**
 * @param {Stakes} stakes
 * @param {(spot: string) => string | undefined} sideOf The hand that a wager on a spot hopes for.
 * @returns {string | undefined} The side that is backed: by its main spot, or else by side bets on it alone.
 */
export function backedSide(stakes, sideOf) {
  const sides = Object.keys(RIVAL);
  const touched = sides.filter((side) => Object.keys(stakes).some((spot) => sideOf(spot) === side));
  return sides.find((side) => stakes[side]) ?? (touched.length === 1 ? touched[0] : undefined);
}

/**
 * @param {Stakes} stakes
 * @returns {Record<string, string>} The stakes as the fields of the table's form.
 */
export function stakeFields(stakes) {
  return Object.fromEntries(
    Object.entries(stakes).map(([spot, cents]) => [spot, formatCoins(cents).replaceAll(",", "")]),
  );
}

/** @type {(stakes: Stakes, scale: (cents: number) => number) => Stakes} */
function scaled(stakes, scale) {
  return Object.fromEntries(Object.entries(stakes).map(([spot, cents]) => [spot, scale(cents)]));
}

export class Layout {
  /** @type {Stakes} */
  stakes = {};
  /** @type {Stakes[]} */
  #history = [];

  /**
   * @param {{maxStakeCents: number, balanceCents: () => number, tooHigh?: Wording, tooFew?: Wording}} limits
   * @param {Stakes} lastStakes What Rebet puts back.
   */
  constructor(limits, lastStakes) {
    this.limits = limits;
    this.lastStakes = lastStakes;
    /** While true, the felt is as the last deal left it, so Deal, Half and Double use that deal's stakes. */
    this.untouched = true;
  }

  get totalCents() {
    return totalOf(this.stakes);
  }

  /** The stakes that Deal would play. */
  get inPlay() {
    return this.untouched ? this.lastStakes : this.stakes;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /**
   * @param {string} spot
   * @param {number} cents
   */
  set(spot, cents) {
    const rival = RIVAL[spot];
    this.#change({ ...this.stakes, [spot]: cents, ...(rival && cents ? { [rival]: 0 } : {}) });
  }

  /**
   * @param {string} spot
   * @param {number} cents Negative to take off.
   */
  add(spot, cents) {
    if (cents < 0 && !this.stakes[spot]) throw new Refusal(_("That spot has no chips to take off."));
    this.set(spot, Math.max(0, (this.stakes[spot] ?? 0) + cents));
  }

  clear() {
    this.#change({});
  }

  /** @param {Stakes} stakes */
  replace(stakes) {
    this.#change(stakes);
  }

  /** @param {Stakes} stakes The stakes that the server holds. They are shown without checking any limit. */
  adopt(stakes) {
    this.stakes = stakes;
    this.untouched &&= !this.totalCents;
  }

  rebet() {
    this.#change(this.lastStakes);
  }

  /** Halve every spot, and go on halving until the balance covers the stakes or each is one cent. */
  half() {
    let stakes = this.inPlay;
    do stakes = scaled(stakes, (cents) => Math.max(1, Math.floor(cents / 2)));
    while (totalOf(stakes) > Math.max(this.limits.balanceCents(), Object.keys(stakes).length));
    this.#change(stakes);
  }

  double() {
    this.#change(scaled(this.inPlay, (cents) => cents * 2));
  }

  undo() {
    this.stakes = this.#history.pop() ?? this.stakes;
    this.untouched = !this.canUndo && !this.totalCents;
  }

  /** Clear the felt after a deal, and keep its stakes as the ones to repeat. */
  settle() {
    this.lastStakes = this.stakes;
    this.stakes = {};
    this.#history = [];
    this.untouched = true;
  }

  /** @param {Stakes} wanted */
  #change(wanted) {
    const next = Object.fromEntries(Object.entries(wanted).filter(([, cents]) => cents > 0));
    const { maxStakeCents, balanceCents, tooHigh, tooFew } = this.limits;
    if (Object.values(next).some((cents) => cents > maxStakeCents)) {
      const amounts = { most: formatCoins(maxStakeCents) };
      throw new Refusal(tooHigh?.(amounts) ?? _("A spot takes at most %(most)s Coins.", amounts));
    }
    // Taking chips off is always allowed, even if the balance has dropped below what is left.
    if (totalOf(next) > Math.max(balanceCents(), this.totalCents)) {
      const amounts = { stake: formatCoins(totalOf(next)), balance: formatCoins(balanceCents()) };
      throw new TooFewCoins(
        tooFew?.(amounts) ?? _("Too few Coins: that would stake %(stake)s and you have %(balance)s.", amounts),
      );
    }
    if (this.untouched || JSON.stringify(next) !== JSON.stringify(this.stakes)) {
      this.#history = [...this.#history, this.stakes].slice(-MAX_UNDO);
    }
    this.stakes = next;
    this.untouched = false;
  }
}

/**
 * @param {number} cents
 * @param {number[]} chipsCents The denominations, smallest first.
 * @returns {number[]} The fewest chips that make the amount, largest first; any remainder is left out.
 */
export function chipsFor(cents, chipsCents) {
  let left = cents;
  return chipsCents.toReversed().flatMap((chip) => {
    const count = Math.floor(left / chip);
    left -= count * chip;
    return Array(count).fill(chip);
  });
}
