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
 * @property {boolean} [stakesUnchecked] A run's rules chose them, on the server.
 *
 * @typedef {{commitment: string, next: string, clientSeed: string}} Sight
 * @typedef {Sight & {
 *   owner: string, firstSeen: number, deals: SeenDeal[], dropped: number, alarms: string[],
 *   chosenHere: boolean,
 * }} SeenPair `chosenHere`: this browser gave it a client seed after seeing its commitment.
 * @typedef {{promised: string, seed: string}} Offer The next commitment as shown, and the client seed sent for it.
 */

export const MAX_PAIRS = 20;
export const MAX_DEALS = 2000;
const MAX_ALARMS = 20;
const KEY = "ganbate.witness";

/**
 * @param {any} pair
 * @returns {pair is SeenPair}
 */
function isSound(pair) {
  const lists = [pair?.deals, pair?.alarms];
  const texts = [pair?.commitment, pair?.next, pair?.clientSeed];
  return (
    lists.every(Array.isArray) &&
    texts.every((text) => typeof text === "string") &&
    [pair.firstSeen, pair.dropped].every(Number.isFinite) &&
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
    const known = pairs.find((pair) => pair.owner === this.owner && pair.commitment === sight.commitment);
    const alarms = known ? changesTo(known, sight) : [];
    if (known && !alarms.length) return [];
    if (known) raise(known, alarms);
    else
      pairs.push({
        ...sight,
        owner: this.owner,
        firstSeen: Date.now(),
        deals: [],
        dropped: 0,
        alarms,
        chosenHere: false,
      });
    writeAll(pairs);
    return alarms;
  }

  /**
   * @param {Offer} offer
   * @param {Sight} sight The pair that the answer shows, already seen.
   * @param {boolean} rotated Whether the site says that it did as asked. If not, another device may have been first.
   * @returns {string[]} What is wrong already.
   */
  sawRotation({ promised, seed }, sight, rotated) {
    const faults = [
      sight.commitment !== promised &&
        "The chain is broken: the rotation did not bring the server seed that was promised.",
      sight.clientSeed !== seed &&
        `The client seed was swapped: this browser sent “${seed}”, and the site used “${sight.clientSeed}”.`,
    ].filter((fault) => fault !== false);
    const alarms = rotated ? faults : [];
    this.#change(sight.commitment, (pair) => {
      pair.chosenHere ||= !faults.length;
      raise(pair, alarms);
    });
    return alarms;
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
