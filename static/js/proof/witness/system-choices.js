/**
 * Where and whether a system bets. It must match casino/strategies/selections.py, and `Run` for the stops for each shoe.
 * Only a page that plays a system loads it. No DOM.
 */

import { countOf, rulesOf } from "../verify/baccarat.js";
import { isSameShoe, shoeAfter } from "../verify/shoe.js";
import { FACTOR_UNIT, readPattern } from "./typed-plan.js";

/**
 * @typedef {import("../verify/shoe.js").Shoe} Shoe
 * @typedef {import("./notebook.js").SeenDeal} SeenDeal
 * @typedef {import("./typed-plan.js").Plan} Plan
 * @typedef {string | {after?: Record<string, string>, cycle?: string, road?: string, count?: number[], at?: number}} Selection
 * @typedef {{stop_profit_cents?: number, stop_loss_cents?: number}} EachShoe
 */

/** @type {Record<string, string | undefined>} */
const SIDE_OF = { P: "player", B: "banker" };
/** @type {Record<string, string>} */
const OTHER_LETTER = { P: "B", B: "P" };
/** @type {Record<string, number>} Each derived road looks this many streaks back. */
const STREAKS_BACK = { big_eye_boy: 1, small_road: 2, cockroach_pig: 3 };

/**
 * @param {Plan} typed The rest of the plan, as the form has it.
 * @param {string} json A strategy that the server has accepted, as the API takes it.
 * @param {string} table
 * @returns {{plan: Plan, choices?: SystemChoices}} A staking by itself makes no choices.
 */
export function readSystem(typed, json, table) {
  const given = JSON.parse(json);
  const staking = given.staking ?? given;
  const plan = Array.isArray(staking)
    ? { ...typed, rules: staking.map(readRule) }
    : { ...typed, preset: staking.preset ?? staking, line: staking.steps ?? staking.line ?? [1, 2, 3], on: staking.on };
  if (!given.selection) return { plan };
  return { plan, choices: new SystemChoices(table, given.selection, given.each_shoe, plan.rules) };
}

/** @type {(record: any) => import("./typed-plan.js").Rule} */
function readRule({ when, count, of, amount_cents, pattern = "", then, factor, stake_cents }) {
  const value = stake_cents ?? Math.round(factor * FACTOR_UNIT);
  return { when, count, of, amountCents: amount_cents, pattern: readPattern(pattern), action: then, value };
}

export class SystemChoices {
  /** The shoe's winners as letters, with ties left out. At a fresh table they are the run's. */
  winners = "";
  /** True if this shoe's winners matter, and some of them are only the site's word. */
  trustsWinners = false;
  /** @type {number[]} The lengths of the Big Road's streaks. */
  #streaks = [];
  /** @type {Shoe | undefined} The shoe before the next hand. */
  #shoe;
  /** @type {number | undefined} The shoe whose winners these are. */
  #number;
  #startsAfresh = false;
  #table;
  #selection;
  #eachShoe;
  #readsWinners;

  /**
   * @param {string} table
   * @param {Selection} selection
   * @param {EachShoe | null | undefined} eachShoe
   * @param {import("./typed-plan.js").Rule[]} rules
   */
  constructor(table, selection, eachShoe, rules) {
    this.#table = table;
    this.#selection = selection;
    this.#eachShoe = eachShoe;
    this.#readsWinners =
      (typeof selection === "string" ? selection !== "always" : !selection.count) ||
      rules.some(({ when, action }) => when === "winners" || action === "follow" || action === "oppose");
  }

  /**
   * Learn the shoe's winners before a step. Hands may have been dealt before the run, or in another tab during it.
   * @param {Shoe} shoe As it stood before the step's first hand.
   * @param {string} told The site's list of its winners so far, ties included. It counts only where the notes end.
   * @param {SeenDeal[]} notes
   */
  catchUp(shoe, told, notes) {
    if (this.#shoe && isSameShoe(shoe, this.#shoe)) return;
    const ofShoe = notes.filter((deal) => deal.table === this.#table && deal.shoe?.number === shoe.number);
    let noted = "";
    // A note counts only if it leads to the next hand's very cards, because a restore can deal a hand's number twice.
    for (let later = shoe; ; ) {
      const deal = ofShoe.find((each) => each.shoe?.hand === later.hand - 1 && isSameShoe(this.#after(each), later));
      if (!deal?.shoe) break;
      [noted, later] = [deal.winner[0].toUpperCase() + noted, deal.shoe];
    }
    const unnoted = shoe.hand - 1 - noted.length;
    this.#enter(shoe, told.slice(0, unnoted) + noted);
    this.trustsWinners = this.#readsWinners && unnoted > 0;
  }

  /** @param {Pick<SeenDeal, "winner" | "shoe" | "hands">} deal */
  record(deal) {
    this.#add(deal.winner[0].toUpperCase());
    if (deal.shoe) this.#shoe = this.#after(deal);
  }

  /** @returns {boolean} Whether the staking starts afresh for the next hand. It says so once for each shoe. */
  beginHand() {
    if (this.#shoe?.hand === 1) this.#enter(this.#shoe, "");
    const startsAfresh = this.#startsAfresh;
    this.#startsAfresh = false;
    return startsAfresh;
  }

  /**
   * @param {string} side The staking's own.
   * @param {number} dueCents
   * @param {number} shoeNetCents
   * @returns {string | undefined} The side of the Player or Banker wager. There is none if the system sits out.
   */
  sideFor(side, dueCents, shoeNetCents) {
    const { stop_profit_cents: profit, stop_loss_cents: loss } = this.#eachShoe ?? {};
    if (shoeNetCents >= (profit ?? Infinity) || dueCents - shoeNetCents > (loss ?? Infinity)) return undefined;
    const selection = this.#selection;
    if (selection === "always") return side;
    if (typeof selection !== "string" && selection.count) {
      return this.#countReaches(selection.count, Number(selection.at)) ? side : undefined;
    }
    return SIDE_OF[this.#letter() ?? ""];
  }

  /** @returns {string | undefined} */
  #letter() {
    const [selection, winners] = [this.#selection, this.winners];
    const last = winners.slice(-1);
    if (typeof selection === "string")
      return { follow: last, chop: OTHER_LETTER[last], before_last: winners.at(-2) }[selection];
    if (selection.road) return this.#repeatsRoad(STREAKS_BACK[selection.road], last);
    if (selection.cycle) {
      const letters = readPattern(selection.cycle);
      return letters[winners.length % letters.length];
    }
    const [longest] = Object.entries(selection.after ?? {})
      .map(([pattern, side]) => [readPattern(pattern), side])
      .filter(([pattern]) => winners.endsWith(pattern))
      .sort(([one], [other]) => other.length - one.length);
    return longest?.[1][0].toUpperCase();
  }

  /** @type {(back: number, last: string) => string | undefined} */
  #repeatsRoad(back, last) {
    const [length, previous, earlier, beforeEarlier] = [1, 2, back + 1, back + 2].map((n) => this.#streaks.at(-n));
    if (!length || !(length > 1 ? earlier : beforeEarlier)) return undefined;
    const wasRed = length > 1 ? earlier !== length - 1 : previous === beforeEarlier;
    // The two sides give opposite colours. Another win for the last winner gives red unless the lengths match.
    return (earlier !== length) === wasRed ? last : OTHER_LETTER[last];
  }

  /** @type {(tags: number[], at: number) => boolean} */
  #countReaches(tags, at) {
    const { decks } = rulesOf(this.#table);
    let [running, unseen] = [0, 0];
    for (const [card, left] of [...(this.#shoe?.unseen ?? "")].map(Number).entries()) {
      running += tags[(countOf(card) || 10) - 1] * (decks - left);
      unseen += left;
    }
    return running * 52 >= at * unseen;
  }

  /** @type {(deal: Pick<SeenDeal, "shoe" | "hands">) => Shoe} */
  #after({ shoe, hands }) {
    return shoeAfter(this.#table, /** @type {Shoe} */ (shoe), hands.flat());
  }

  /** @type {(shoe: Shoe, winners: string) => void} */
  #enter(shoe, winners) {
    this.#startsAfresh ||= !!this.#eachShoe && shoe.number !== this.#number;
    [this.#shoe, this.#number, this.winners, this.#streaks, this.trustsWinners] = [shoe, shoe.number, "", [], false];
    for (const letter of winners) this.#add(letter);
  }

  /** @param {string} letter */
  #add(letter) {
    if (letter === "T") return;
    this.#streaks.push(this.winners.endsWith(letter) ? Number(this.#streaks.pop()) + 1 : 1);
    this.winners += letter;
  }
}
