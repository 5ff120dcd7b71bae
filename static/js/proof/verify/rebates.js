/** Checking that a series of deals was rebated as the rule says. */

const MAX_REBATED_STAKE_CENTS = 100_000;
const DAILY_ALLOWANCE_CENTS = 5_000_000;
const MAX_DAYS = 32;
const MAX_DOUBTS = 100;
const WITHHELD = "is false, but the stake fitted the day's allowance";

/** @typedef {{line: number, nonce: number}} Place */

/**
 * Checks rebates. An export of one seed pair may start mid-day, after other deals used up the allowance, so a missing
 * rebate on its first day is only a doubt. It becomes a fault if later rebates show that allowance was left, or if the
 * export turns out to hold all the player's deals.
 */
export class RebateCheck {
  firstDay = "";
  /** @type {Map<string, number>} */
  usedCents = new Map();
  /** @type {{place: Place, proofCents: number}[]} */
  doubts = [];

  /** @param {(place: Place, problem: string) => void} report */
  constructor(report) {
    this.report = report;
  }

  /** @type {(place: Place, day: string, stakeCents: number, rebated: boolean) => void} */
  add(place, day, stakeCents, rebated) {
    this.firstDay ||= day;
    const withStake = (this.usedCents.get(day) ?? 0) + stakeCents;
    const fits = stakeCents <= MAX_REBATED_STAKE_CENTS && withStake <= DAILY_ALLOWANCE_CENTS;
    if (rebated && fits) {
      this.usedCents.set(day, withStake);
      if (stakeCents && day === this.firstDay) this.proveDoubts(withStake);
      if (this.usedCents.size > MAX_DAYS) this.usedCents.delete([...this.usedCents.keys()][0]);
    } else if (rebated) {
      const limit = stakeCents > MAX_REBATED_STAKE_CENTS ? "the most that is rebated" : "the day's allowance";
      this.report(place, `is true, but the stake exceeds ${limit}`);
    } else if (fits && (day !== this.firstDay || !stakeCents)) {
      this.report(place, WITHHELD);
    } else if (fits && this.doubts.length < MAX_DOUBTS) {
      this.doubts.push({ place, proofCents: withStake });
    }
  }

  /** The export holds all the player's deals, so report the remaining doubts as faults. */
  confirmWhole() {
    this.proveDoubts(DAILY_ALLOWANCE_CENTS);
  }

  /** @param {number} usedCents */
  proveDoubts(usedCents) {
    for (const { place, proofCents } of this.doubts) if (proofCents <= usedCents) this.report(place, WITHHELD);
    this.doubts = this.doubts.filter(({ proofCents }) => proofCents > usedCents);
  }
}
