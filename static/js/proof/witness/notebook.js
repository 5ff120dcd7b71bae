/** What this browser saw and sent, kept to be checked once the seeds are revealed. No DOM. */

import { load, save } from "../../storage.js";
import { TABLES } from "../verify/tables.js";
import { alarmOf } from "./alarms.js";
import { bindsTheHouse, offers } from "./offers.js";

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
 * @property {import("../verify/shoe.js").Shoe} [shoe] At a table with a running shoe, its state before the hand.
 * @property {boolean} [chained] Whether the notes led to that state from a whole shoe.
 * @property {number} [balance] The cents after it.
 * @property {boolean} [balanceOff] True if the balance did not move by the net, and the site announced no reason.
 * @property {boolean} [rebateOff] True if it lacks a rebate that this browser thinks was due.
 * @property {boolean} [winnersTrusted] True if a system chose its stakes from winners that were the site's word.
 * @property {boolean} [stakesUnchecked] Set only in older notes, which took a run's stakes on trust.
 *
 * @typedef {{commitment: string, next: string, clientSeed: string, nonce: number}} ShownSeedPair
 * @typedef {{commitment: string, table: string, stakes: Record<string, number>, most: number, isFree?: boolean}} Terms
 * @typedef {Terms & {nonce: number, name: string}} Ticket A bet, and the lowest nonce that it can honestly get.
 *
 * @typedef {object} SeenSeedPair
 * @property {string} commitment
 * @property {string} next
 * @property {string} clientSeed
 * @property {string} owner
 * @property {number} firstSeen
 * @property {number} [firstNonce] How many deals the seed pair had made by then.
 * @property {boolean} chosenHere This browser gave it a client seed after seeing its commitment.
 * @property {SeenDeal[]} deals
 * @property {number} dropped Deals that were noted, and have made room for newer ones.
 * @property {number} unanswered Deals that were asked for here, and whose answer never arrived.
 * @property {{nonce: number, name: string}[]} undealt Bets that were sent, and refused or not answered.
 * @property {[number, number]} [rebated] A UTC day, and the cents of that day's rebated stakes.
 * @property {string[]} alarms In English, whatever the page's language.
 * @property {string[]} dismissed Alarms that the player has put aside.
 */

export const MAX_SEED_PAIRS = 20;
export const MAX_DEALS = 2000;
const MAX_REBATED_STAKE_CENTS = 100_000;
const DAILY_ALLOWANCE_CENTS = 5_000_000;
const MAX_ALARMS = 20;
const MAX_UNDEALT = 200;
const RECENT_SEED_PAIRS = 5;
const DAY_MS = 86_400_000;
const KEY = "ganbate.witness";

/** @type {(seedPair: any) => seedPair is SeenSeedPair} */
function isSound(seedPair) {
  const lists = [seedPair?.deals, seedPair?.alarms];
  const texts = [seedPair?.commitment, seedPair?.next, seedPair?.clientSeed];
  return (
    lists.every(Array.isArray) &&
    texts.every((text) => typeof text === "string") &&
    [seedPair.firstSeen, seedPair.dropped].every(Number.isFinite) &&
    seedPair.deals.every((/** @type {any} */ deal) => deal?.sent && deal.paid && Array.isArray(deal.hands))
  );
}

/** @returns {SeenSeedPair[]} Oldest first. */
function readAll() {
  const stored = load(KEY);
  const sound = Array.isArray(stored) ? stored.filter(isSound) : [];
  // Notes in earlier formats lack these fields, and `firstNonce` too.
  return sound.map((seedPair) => ({
    ...seedPair,
    unanswered: seedPair.unanswered || 0,
    undealt: seedPair.undealt ?? [],
    dismissed: [seedPair.dismissed ?? []].flat(),
  }));
}

/** @param {SeenSeedPair[]} seedPairs */
function writeAll(seedPairs) {
  // Drop an empty seed pair first. Otherwise a site could push the evidence out by showing many new ones.
  const empty = seedPairs
    .slice(0, -RECENT_SEED_PAIRS)
    .find((seedPair) => !seedPair.deals.length && !seedPair.alarms.length);
  const kept = seedPairs
    .filter((seedPair) => seedPairs.length <= MAX_SEED_PAIRS || seedPair !== empty)
    .slice(-MAX_SEED_PAIRS);
  let room = MAX_DEALS;
  for (const seedPair of kept.toReversed()) {
    seedPair.dropped += seedPair.deals.splice(0, Math.max(seedPair.deals.length - room, 0)).length;
    room -= seedPair.deals.length;
  }
  save(KEY, kept);
}

export class Notebook {
  /** @type {typeof import("./shoe-chain.js").followShoes | undefined} Only a table with a running shoe loads it. */
  followShoes;

  /** @param {string} owner */
  constructor(owner) {
    this.owner = owner;
  }

  /** @returns {SeenSeedPair[]} This player's seed pairs, oldest first. */
  seedPairs() {
    return readAll().filter((seedPair) => seedPair.owner === this.owner);
  }

  /** @param {string} commitment */
  seedPair(commitment) {
    return this.seedPairs().find((seedPair) => seedPair.commitment === commitment);
  }

  /**
   * @param {ShownSeedPair} shown A seed pair that is or was active, as a page shows it.
   * @returns {string[]} The alarms that this raises.
   */
  sawSeedPair(shown) {
    const { commitment, next, clientSeed, nonce } = shown;
    const seedPairs = readAll();
    const known = seedPairs.find((seedPair) => seedPair.owner === this.owner && seedPair.commitment === commitment);
    if (known) {
      const alarms = raise(known, changesTo(known, shown));
      if (alarms.length) writeAll(seedPairs);
      return alarms;
    }
    const chosenHere = offers().some(
      (offer) => offer.promised === commitment && offer.seed === clientSeed && bindsTheHouse(offer),
    );
    const blank = { deals: [], dropped: 0, unanswered: 0, undealt: [], alarms: [], dismissed: [] };
    const seen = { commitment, next, clientSeed, owner: this.owner, firstSeen: Date.now(), firstNonce: nonce };
    writeAll([...seedPairs, { ...seen, chosenHere, ...blank }]);
    return [];
  }

  /**
   * Note a rotation, and check it against the offer that the site accepted. Other offers may have come too late.
   * @param {{offerId: string, shown: ShownSeedPair}} rotation
   * @returns {string[]} The alarms that this raises.
   */
  sawRotation({ offerId, shown }) {
    const changes = this.sawSeedPair(shown);
    const offer = offers().find(({ id }) => id === offerId);
    if (!offer) return changes;
    const faults = [
      shown.commitment !== offer.promised && alarmOf("otherSeedBrought"),
      shown.clientSeed !== offer.seed && alarmOf("offerIgnored", { sent: offer.seed, used: shown.clientSeed }),
    ].filter((fault) => fault !== false);
    this.#change(shown.commitment, (seedPair) => {
      seedPair.chosenHere = !faults.length && bindsTheHouse(offer);
      changes.push(...raise(seedPair, faults));
    });
    return changes;
  }

  /**
   * Note a bet before it is sent, so that it is remembered if it is refused, or its answer is lost to a reload.
   * @param {Terms} terms
   * @param {number} shownNonce
   * @returns {Ticket}
   */
  sawBet(terms, shownNonce) {
    const stakes = Object.entries(terms.stakes).sort();
    const bet = { nonce: shownNonce, name: `${terms.table} ${stakes}` };
    this.#change(terms.commitment, (seedPair) => {
      // Expect a nonce above all those noted. Otherwise a site could deal nonces in the order that suits it.
      bet.nonce = Math.max(shownNonce, ...seedPair.deals.map((deal) => deal.nonce + 1));
      seedPair.unanswered += terms.most;
      if (stakes.length || terms.isFree)
        seedPair.undealt = [...othersThan(bet, seedPair.undealt), bet].slice(-MAX_UNDEALT);
    });
    return { ...terms, ...bet };
  }

  /**
   * @param {Ticket} ticket
   * @param {SeenDeal[]} deals None if the bet was refused.
   * @returns {string[]} The alarms that this raises.
   */
  sawDeals(ticket, deals) {
    /** @type {string[]} */
    const alarms = [];
    const today = Math.floor(Date.now() / DAY_MS);
    /** @type {(seedPair: SeenSeedPair) => number} */
    const rebatedToday = ({ rebated }) => (rebated?.[0] === today ? rebated[1] : 0);
    let allowance = this.seedPairs().reduce((left, seedPair) => left - rebatedToday(seedPair), DAILY_ALLOWANCE_CENTS);
    this.#change(ticket.commitment, (seedPair, own) => {
      seedPair.unanswered = Math.max(seedPair.unanswered - ticket.most, 0);
      if (deals.length) seedPair.undealt = othersThan(ticket, seedPair.undealt);
      const used = new Set(seedPair.deals.map((deal) => deal.nonce));
      for (const deal of deals) {
        const { nonce, rebated, net } = deal;
        if (used.has(nonce) || nonce < ticket.nonce) alarms.push(alarmOf("nonceReused", { nonce }));
        if (!stakedAsSent(deal)) alarms.push(alarmOf("wagerChanged", { nonce }));
        used.add(nonce);
        const stake = Object.values(deal.sent).reduce((sum, cents) => sum + cents, 0);
        // A payout below 99 cents earns no rebate anyway.
        const isOwed = !rebated && mayBeRebated(ticket.table, stake) && stake <= allowance && stake + net >= 99;
        seedPair.deals.push(isOwed ? { ...deal, rebateOff: true } : deal);
        if (rebated) [allowance, seedPair.rebated] = [allowance - stake, [today, rebatedToday(seedPair) + stake]];
      }
      const links = this.followShoes?.(own) ?? new Map();
      for (const [deal, { chained }] of links) deal.chained = chained;
      // Another tab may have noted a later hand first, so look at all the seed pair's hands and not just the new ones.
      const broken = seedPair.deals.flatMap((deal) => links.get(deal)?.alarm ?? []);
      alarms.push(...broken.filter((alarm) => !seedPair.dismissed.includes(alarm)));
      raise(seedPair, alarms);
    });
    return alarms;
  }

  /**
   * @param {string} commitment The seed pair in play.
   * @param {Error} fault Why a strict reader refused the site's answer.
   * @returns {string[]} The alarm.
   */
  sawNonsense(commitment, fault) {
    const alarms = [alarmOf("unreadable", { fault: fault.message })];
    this.#change(commitment, (seedPair) => raise(seedPair, alarms));
    return alarms;
  }

  /**
   * Silence these alarms. The notes stay as they are, and any other alarm still sounds.
   * @param {string} commitment
   * @param {string[]} alarms
   */
  dismiss(commitment, alarms) {
    this.#change(commitment, (seedPair) => seedPair.dismissed.push(...alarms));
  }

  /**
   * @param {string} commitment
   * @param {(seedPair: SeenSeedPair, own: SeenSeedPair[]) => void} change `own` is all of this player's.
   */
  #change(commitment, change) {
    const seedPairs = readAll();
    const own = seedPairs.filter((each) => each.owner === this.owner);
    const seedPair = own.find((each) => each.commitment === commitment);
    if (!seedPair) return;
    change(seedPair, own);
    writeAll(seedPairs);
  }
}

/**
 * @param {SeenSeedPair} seedPair
 * @param {string[]} alarms
 * @returns {string[]} The alarms that have not been dismissed.
 */
function raise(seedPair, alarms) {
  const live = alarms.filter((alarm) => !seedPair.dismissed.includes(alarm));
  const earlier = seedPair.alarms.filter((alarm) => !seedPair.dismissed.includes(alarm));
  seedPair.alarms = [...new Set([...earlier, ...live])].slice(0, MAX_ALARMS);
  return live;
}

/** @type {(bet: SeenSeedPair["undealt"][0], bets: SeenSeedPair["undealt"]) => SeenSeedPair["undealt"]} */
const othersThan = (bet, bets) => bets.filter(({ nonce, name }) => nonce !== bet.nonce || name !== bet.name);

/** @type {(table: string, stakeCents: number) => boolean} */
export const mayBeRebated = (table, stakeCents) => !!TABLES.get(table)?.rebate && stakeCents <= MAX_REBATED_STAKE_CENTS;

/** @param {SeenDeal} deal */
export function stakedAsSent({ sent, paid }) {
  return Object.keys({ ...sent, ...paid }).every((spot) => spot in sent && paid[spot]?.[0] === sent[spot]);
}

/** @type {(known: SeenSeedPair, shown: Pick<ShownSeedPair, "clientSeed" | "next">) => string[]} */
export function changesTo(known, shown) {
  return [
    shown.clientSeed !== known.clientSeed &&
      alarmOf("clientSeedChanged", { before: known.clientSeed, after: shown.clientSeed }),
    shown.next !== known.next && alarmOf("nextChanged"),
  ].filter((alarm) => alarm !== false);
}
