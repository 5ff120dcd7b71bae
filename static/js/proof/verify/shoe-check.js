/** Checking that each running shoe in an export moves as the rules say. `ganbate verify` must find the same. */

import { rulesOf } from "./baccarat.js";
import { isCount, isDealId, shouldBe, shouldEqual } from "./findings.js";
import { isObject } from "./records.js";
import { isPossibleShoe, newShoe, shoeAfter } from "./shoe.js";
import { hasRunningShoe } from "./tables.js";

/**
 * @typedef {import("./findings.js").Fault} Fault
 * @typedef {import("./shoe.js").Shoe} Shoe
 * @typedef {{line: number, nonce: number, state: Shoe}} Left The state in which the deal on a line left its shoe.
 *   Line 0 stands for the time before the first deal.
 */

/** @type {(shoe: any) => Shoe} */
const stateOf = (shoe) => ({ ...shoe, burn_card: shoe.burn_card ?? null });

/**
 * Return the first thing that keeps a deal's `shoe` from being a state of its table's shoe.
 * @type {(table: string, shoe: any) => Fault | null}
 */
export function faultInShoe(table, shoe) {
  if (!hasRunningShoe(table)) {
    return (shoe ?? null) === null ? null : ["shoe", shouldBe("missing at a table with a fresh shoe", shoe)];
  }
  if (!isObject(shoe)) return ["shoe", shouldBe("the state of a shoe", shoe)];
  const wrong = ["number", "hand", "cards_left"].find((field) => !isCount(shoe[field]) || !shoe[field]);
  if (wrong) return [`shoe.${wrong}`, shouldBe("a whole number from 1", shoe[wrong])];
  const state = stateOf(shoe);
  if (typeof state.unseen !== "string" || !/^\d{52}$/.test(state.unseen)) {
    return ["shoe.unseen", shouldBe("52 digits", state.unseen)];
  }
  if (!(state.hand === 1 ? isCount(state.burn_card, 51) : state.burn_card === null)) {
    return ["shoe.burn_card", shouldBe("a card in hand 1, and null in any other", state.burn_card)];
  }
  const wanted = `what a shoe can hold before hand ${state.hand}, with ${state.cards_left} cards left`;
  return isPossibleShoe(table, state) ? null : ["shoe.unseen", shouldBe(wanted, state.unseen)];
}

/**
 * Say whether at most this many hands, which the file does not show, could lead from one state to the other.
 * @type {(table: string, earlier: Shoe, later: Shoe, mostHands: number) => boolean}
 */
function couldFollow(table, earlier, later, mostHands) {
  if (later.number === earlier.number) {
    const isWithin = [...later.unseen].every((digit, card) => digit <= earlier.unseen[card]);
    return isWithin && later.hand > earlier.hand && later.hand - earlier.hand <= mostHands;
  }
  // A burn takes eleven cards at most, and a hand six.
  const toFinish = Math.floor(Math.max(0, earlier.cards_left - (rulesOf(table).cut ?? 0) - 11) / 6) + 1;
  return later.number > earlier.number && toFinish + later.hand - 1 <= mostHands;
}

/**
 * Name a deal's shoe by its table and room. A room that has been purged has no id, so its deals cannot be linked.
 * @type {(deal: any, inRoom: boolean) => string}
 */
const shoeKeyOf = ({ table, room }, inRoom) => (inRoom ? `${table} ${isDealId(room) ? room : "purged"}` : table);

/**
 * A sealed deal cannot be dealt again, but its cards must at least have been in the shoe.
 * @type {(state: Shoe, cards: number[]) => Fault[]}
 */
function missingCard({ unseen }, cards) {
  const card = cards.find((each) => cards.filter((other) => other === each).length > Number(unseen[each]));
  return card === undefined
    ? []
    : [["shoe.unseen", shouldBe(`digits that hold card ${card}, which was dealt`, unseen)]];
}

/** A check that each state of a shoe follows from the deal before. A player has a shoe at each table, as has a room. */
export class ShoeCheck {
  takenAsGiven = 0;
  /**
   * These first deals at a table began in mid-play, which is a fault if the file turns out to hold every deal.
   * @type {[line: number, nonce: number][]}
   */
  lateStarts = [];
  /**
   * A shoe's entry is null after a deal with a fault, so that one wrong deal is not held against the next.
   * @type {Map<string, Left | null>}
   */
  left = new Map();

  /**
   * Find the faults in a deal's shoe. They are looked for only if the deal has no other fault.
   * @type {(line: number, deal: any, inRoom: boolean, isSound: boolean) => Fault[]}
   */
  add(line, deal, inRoom, isSound) {
    if (!hasRunningShoe(deal.table)) return [];
    const key = shoeKeyOf(deal, inRoom);
    if (!isSound) {
      this.left.set(key, null);
      return [];
    }
    const [state, cards] = [stateOf(deal.shoe), [...deal.player.cards, ...deal.banker.cards]];
    const before = this.left.has(key) ? this.left.get(key) : { line: 0, nonce: -1, state: newShoe(deal.table) };
    const faults = missingCard(state, cards);
    if (before && !faults.length) faults.push(...this.faultsSince(before, line, deal, inRoom));
    if (!inRoom || isDealId(deal.room)) {
      this.left.set(
        key,
        faults.length ? null : { line, nonce: deal.nonce, state: shoeAfter(deal.table, state, cards) },
      );
    }
    return faults;
  }

  /** @type {(before: Left, line: number, deal: any, inRoom: boolean) => Fault[]} */
  faultsSince(before, line, { table, nonce, shoe }, inRoom) {
    const fields = /** @type {const} */ (["number", "hand", "unseen", "cards_left"]);
    const field = fields.find((name) => before.state[name] !== shoe[name]);
    if (!field) return [];
    const source = before.line ? `the deal on line ${before.line}` : "the room's first round";
    const roundsBetween = nonce - before.nonce - 1;
    if (!inRoom && !before.line) this.lateStarts.push([line, nonce]);
    else if (!inRoom || roundsBetween <= 0) {
      return [[`shoe.${field}`, `${shouldEqual(before.state[field], shoe[field])}, going by ${source}`]];
    } else if (!couldFollow(table, before.state, shoe, roundsBetween)) {
      return [["shoe", `cannot follow from ${source}, whatever the rounds between were`]];
    }
    this.takenAsGiven++;
    return [];
  }
}
