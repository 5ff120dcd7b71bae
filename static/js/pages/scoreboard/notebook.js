/** The scoreboard's shoes in localStorage. Where that is blocked or full, they last as long as the page. */

import { load, save } from "../../storage.js";

/**
 * @typedef {object} Shoe
 * @property {number} id When it was started, in milliseconds.
 * @property {string[]} hands Each is B, P or T, then * for a Banker pair and ^ for a Player pair.
 */

export const KEY = "ganbate.scoreboard";
const HAND = /^[BPT]\*?\^?$/;
const LATEST_DATE_MS = 8.64e15;

/**
 * @param {unknown} stored Anything at all.
 * @returns {Shoe[]} The well-formed shoes and hands in it, oldest first.
 */
function readShoes(stored) {
  /** @type {Map<number, Shoe>} */
  const shoes = new Map();
  for (const entry of Array.isArray(stored) ? stored : []) {
    const { id, hands } = Object(entry);
    if (Number.isInteger(id) && id > 0 && id < LATEST_DATE_MS && Array.isArray(hands)) {
      shoes.set(id, { id, hands: hands.filter((hand) => typeof hand === "string" && HAND.test(hand)) });
    }
  }
  return [...shoes.values()].sort((one, other) => one.id - other.id);
}

export class Notebook {
  /** @type {Shoe[]} */
  shoes = [];
  /** Whether the latest change reached storage. */
  isKept = true;
  #openId = 0;

  constructor() {
    this.refresh();
  }

  /** The shoe on the roads. There is none before the first hand. */
  get open() {
    return this.shoes.find((shoe) => shoe.id === this.#openId) ?? this.shoes.at(-1);
  }

  /** A line for each shoe, as the lab reads them. */
  get text() {
    return this.shoes.flatMap(({ hands }) => (hands.length ? `${hands.join(" ")}\n` : [])).join("");
  }

  /** Take in what another tab has stored. If that cannot be read, this page's shoes stand. */
  refresh() {
    const { shoes, open } = Object(this.isKept ? load(KEY) : undefined);
    if (!Array.isArray(shoes)) return;
    this.shoes = readShoes(shoes);
    this.#openId = open;
  }

  /** @param {string} hand */
  add(hand) {
    this.#change(() => (this.open ?? this.#start()).hands.push(hand));
  }

  /** Take back the last hand. In a shoe that has none, take back starting it. */
  undo() {
    this.#change(() => this.open?.hands.pop() ?? this.#dropEmptyShoes());
  }

  startShoe() {
    this.#change(() => {
      this.#dropEmptyShoes();
      this.#start();
    });
  }

  /** @param {number} id */
  reopen(id) {
    this.#change(() => {
      this.#dropEmptyShoes();
      this.#openId = id;
    });
  }

  /**
   * @param {number} id
   * @returns {Shoe | undefined} The shoe as it stood, for `restore`.
   */
  remove(id) {
    this.refresh();
    const removed = this.shoes.find((shoe) => shoe.id === id);
    this.#change(() => {
      // The next hand must not join an older shoe, so an empty one takes the open shoe's place.
      if (this.open?.id === id) this.#start();
      this.shoes = this.shoes.filter((shoe) => shoe.id !== id);
    });
    return removed;
  }

  /** @param {Shoe} shoe */
  restore(shoe) {
    this.#change(() => {
      if (!this.open?.hands.length) this.#openId = shoe.id;
      this.shoes = readShoes([shoe, ...this.shoes]);
      this.#dropEmptyShoes();
    });
  }

  #start() {
    this.#openId = Math.max(Date.now(), (this.shoes.at(-1)?.id ?? 0) + 1);
    /** @type {Shoe} */
    const shoe = { id: this.#openId, hands: [] };
    this.shoes.push(shoe);
    return shoe;
  }

  #dropEmptyShoes() {
    this.shoes = this.shoes.filter((shoe) => shoe.hands.length);
  }

  /**
   * Each change starts from what is stored, so that two tabs never undo each other's hands.
   * @param {() => unknown} edit
   */
  #change(edit) {
    this.refresh();
    edit();
    this.isKept = save(KEY, { open: this.open?.id, shoes: this.shoes });
  }
}
