/** The beads in localStorage. Where that is blocked or full, they last as long as the page. */

import { load, save } from "../../storage.js";

/** @typedef {{id: string, winner: "player" | "banker" | "tie", player_pair: boolean, banker_pair: boolean}} Bead */

const OWNER_KEY = "ganbate.owner";
const KEY_PREFIX = "ganbate.beads.";

/**
 * @param {unknown} stored Anything at all.
 * @returns {Bead[]} The well-formed beads in it, without repeats.
 */
export function readBeads(stored) {
  /** @type {Map<string, Bead>} */
  const beads = new Map();
  for (const entry of Array.isArray(stored) ? stored : []) {
    const { id, winner, player_pair, banker_pair } = Object(entry);
    if (typeof id === "string" && ["player", "banker", "tie"].includes(winner) && !beads.has(id)) {
      beads.set(id, { id, winner, player_pair: player_pair === true, banker_pair: banker_pair === true });
    }
  }
  return [...beads.values()];
}

/**
 * Merge by id. The server's order is right, so its beads go in as one block, where the last of them was kept.
 * @param {Bead[]} kept
 * @param {Bead[]} fromServer
 * @returns {Bead[]}
 */
export function mergeBeads(kept, fromServer) {
  const ids = new Set(fromServer.map((bead) => bead.id));
  const end = kept.findLastIndex((bead) => ids.has(bead.id)) + 1 || kept.length;
  return [...kept.slice(0, end).filter((bead) => !ids.has(bead.id)), ...fromServer, ...kept.slice(end)];
}

/**
 * Follow the shoe on the felt, so that the roads can start with it.
 * @param {{number: number, hand: number} | null | undefined} shoe The shoe before the next hand, if the table has one.
 * @param {EventTarget} source Its "shoe" events tell of each later state.
 * @returns {(newest: Bead[]) => Bead[] | undefined} If a shoe has begun since the last call, the beads that are its own.
 */
export function followShoe(shoe, source) {
  let drawnNumber = shoe?.number;
  source.addEventListener("shoe", (event) => {
    shoe = /** @type {CustomEvent} */ (event).detail.shoe;
  });
  return (newest) => {
    if (!shoe || shoe.number === drawnNumber) return undefined;
    drawnNumber = shoe.number;
    return newest.slice(Math.max(newest.length - (shoe.hand - 1), 0));
  };
}

export class BeadStore {
  /** @type {Bead[]} */
  #beads = [];
  #inStorage = true;

  /**
   * @param {string} table
   * @param {string} owner Empty for a visitor.
   * @param {number} limit
   */
  constructor(table, owner, limit) {
    this.key = KEY_PREFIX + table;
    this.owner = owner;
    this.limit = limit;
    const lastOwner = load(OWNER_KEY);
    if (lastOwner && lastOwner !== owner) {
      for (const key of Object.keys(localStorage)) if (key.startsWith(KEY_PREFIX)) save(key, undefined);
    }
    save(OWNER_KEY, owner);
  }

  /** Whether the stored beads are this page's player's. A tab left open must not touch the next player's. */
  get #usesStorage() {
    return this.#inStorage && (load(OWNER_KEY) ?? this.owner) === this.owner;
  }

  /** @returns {Bead[]} */
  read() {
    const stored = this.#usesStorage ? load(this.key) : undefined;
    if (Array.isArray(stored)) this.#beads = readBeads(stored).slice(-this.limit);
    return this.#beads;
  }

  /** @param {Bead[]} beads */
  merge(beads) {
    const kept = this.read();
    // Write only when there are new beads, because writing back what was read could undo another tab's write.
    if (beads.length || load(this.key) === undefined) this.replace(mergeBeads(kept, beads));
  }

  /** @param {Bead[]} beads */
  replace(beads) {
    this.#beads = beads.slice(-this.limit);
    if (this.#usesStorage) this.#inStorage = save(this.key, this.#beads);
  }
}
