/** What this browser saw and sent, kept to be checked once the seeds are revealed. No DOM. */

import { load, save } from "../storage.js";

/**
 * @typedef {object} SeenDeal
 * @property {number} nonce
 * @property {string} table
 * @property {Record<string, number>} sent Stakes by spot.
 * @property {Record<string, [number, number]>} paid Stake and payout by spot, as shown.
 * @property {[number[], number[]]} hands Player's cards and Banker's.
 * @property {string} winner
 * @property {boolean} rebated
 * @property {number} net
 *
 * @typedef {{commitment: string, next: string, clientSeed: string}} Sight
 * @typedef {Sight & {
 *   owner: string, firstSeen: number, deals: SeenDeal[], dropped: number, alarms: string[],
 *   offered: {seed: string, at: number}[],
 * }} SeenPair `offered` holds the client seeds sent for the pair that follows.
 */

export const MAX_PAIRS = 20;
export const MAX_DEALS = 2000;
const MAX_ALARMS = 20;
const KEY = "ganbate.witness";
// An older offer may have been lost on the way, and the pair rotated from elsewhere since.
const OFFER_STANDS_MS = 120_000;

/**
 * @param {any} pair
 * @returns {pair is SeenPair}
 */
function isSound(pair) {
  const lists = [pair?.deals, pair?.alarms, pair?.offered];
  const texts = [pair?.commitment, pair?.next, pair?.clientSeed];
  return (
    lists.every(Array.isArray) &&
    texts.every((text) => typeof text === "string") &&
    [pair.firstSeen, pair.dropped].every(Number.isFinite) &&
    pair.offered.every(Boolean) &&
    pair.deals.every((/** @type {any} */ deal) => deal?.sent && deal.paid && Array.isArray(deal.hands))
  );
}

/** @returns {SeenPair[]} Oldest first. */
function readAll() {
  const stored = load(KEY);
  return Array.isArray(stored) ? stored.filter(isSound) : [];
}

/** @param {SeenPair[]} pairs */
function writeAll(pairs) {
  const kept = pairs.slice(-MAX_PAIRS);
  let room = MAX_DEALS;
  for (const pair of kept.toReversed()) {
    pair.dropped += pair.deals.splice(0, Math.max(pair.deals.length - room, 0)).length;
    room -= pair.deals.length;
  }
  save(KEY, kept);
}

export class Notebook {
  /** @param {string} owner */
  constructor(owner) {
    this.owner = owner;
  }

  /** @returns {SeenPair[]} This player's, oldest first. */
  pairs() {
    return readAll().filter((pair) => pair.owner === this.owner);
  }

  /**
   * @param {Sight} sight The active pair, as a page shows it.
   * @returns {string[]} What is wrong already.
   */
  sawPair(sight) {
    const pairs = readAll();
    const own = pairs.filter((pair) => pair.owner === this.owner);
    const known = own.find((pair) => pair.commitment === sight.commitment);
    const alarms = known ? changesTo(known, sight) : changesSince(own.at(-1), sight);
    if (known && !alarms.length) return [];
    /** @type {SeenPair} */
    const fresh = {
      ...sight,
      owner: this.owner,
      firstSeen: Date.now(),
      deals: [],
      dropped: 0,
      alarms: [],
      offered: [],
    };
    if (!known) pairs.push(fresh);
    raise(known ?? fresh, alarms);
    writeAll(pairs);
    return alarms;
  }

  /**
   * @param {string} commitment Of the pair that is being rotated.
   * @param {string} seed
   */
  offeredSeed(commitment, seed) {
    this.#change(commitment, (pair) => {
      pair.offered = [...pair.offered.slice(-4), { seed, at: Date.now() }];
    });
  }

  /** The site has said that it did not rotate, so the next pair may rightly have another client seed. */
  withdrawOffers() {
    const last = this.pairs().at(-1);
    if (last) this.#change(last.commitment, (pair) => pair.offered.splice(0));
  }

  /**
   * @param {string} commitment The one that the bet was sent with.
   * @param {number} nextNonce As shown before the bet.
   * @param {SeenDeal[]} deals
   * @returns {string[]} What is wrong already.
   */
  sawDeals(commitment, nextNonce, deals) {
    /** @type {string[]} */
    const alarms = [];
    this.#change(commitment, (pair) => {
      const used = new Set(pair.deals.map((deal) => deal.nonce));
      for (const deal of deals) {
        if (used.has(deal.nonce) || !(deal.nonce >= nextNonce)) alarms.push(`Nonce ${deal.nonce} was used again.`);
        used.add(deal.nonce);
        pair.deals.push(deal);
      }
      raise(pair, alarms);
    });
    return alarms;
  }

  /**
   * @param {string} commitment
   * @param {(pair: SeenPair) => void} change
   */
  #change(commitment, change) {
    const pairs = readAll();
    const pair = pairs.find((each) => each.owner === this.owner && each.commitment === commitment);
    if (!pair) return;
    change(pair);
    writeAll(pairs);
  }
}

/**
 * @param {SeenPair} pair
 * @param {string[]} alarms
 */
function raise(pair, alarms) {
  pair.alarms = [...new Set([...pair.alarms, ...alarms])].slice(0, MAX_ALARMS);
}

/**
 * @param {Sight} known
 * @param {Sight} sight
 * @returns {string[]}
 */
export function changesTo(known, sight) {
  return [
    sight.clientSeed !== known.clientSeed &&
      `The client seed was swapped: “${known.clientSeed}” became “${sight.clientSeed}”.`,
    sight.next !== known.next && "The chain is broken: the next commitment was changed after it had been shown.",
  ].filter((alarm) => alarm !== false);
}

/**
 * @param {SeenPair | undefined} previous
 * @param {Sight} sight
 * @returns {string[]}
 */
function changesSince(previous, sight) {
  const offers = previous?.offered.filter(({ at }) => Date.now() - at < OFFER_STANDS_MS) ?? [];
  if (!offers.length || sight.commitment !== previous?.next) return [];
  if (offers.some(({ seed }) => seed === sight.clientSeed)) return [];
  return [
    `The client seed was swapped: this browser sent “${offers.at(-1)?.seed}”, and the site used “${sight.clientSeed}”.`,
  ];
}
