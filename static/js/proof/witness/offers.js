/** The client seeds that this browser has sent. All are kept, since any of several may be the one that arrived first. */

import { randomHex } from "../../random.js";
import { load, save } from "../../storage.js";

/**
 * @typedef {object} Offer
 * @property {string} id
 * @property {string} promised The next commitment as it was shown.
 * @property {string} seed
 * @property {"table" | "site"} [from] Unless the player chose it: the table did for a new player, or the site brought it about.
 */

const KEY = "ganbate.offers";
const MAX_OFFERS = 50;

/** @returns {Offer[]} */
export function offers() {
  const stored = load(KEY);
  return Array.isArray(stored) ? stored.filter((offer) => typeof offer?.seed === "string") : [];
}

/**
 * Note a client seed before its rotation is sent.
 * @param {string} promised
 * @param {string} seed
 * @param {Offer["from"]} [from]
 * @returns {string} The id to send with it, by which the site's answer names it.
 */
export function noteOffer(promised, seed, from) {
  const id = randomHex(8);
  save(KEY, [...offers(), { id, promised, seed, from }].slice(-MAX_OFFERS));
  return id;
}

/**
 * Say whether the house had to commit to a server seed without knowing this offer's client seed, and to keep the result.
 * A house that can make the table rotate again can go on until it likes the cards.
 * @param {Offer} offer
 */
export function bindsTheHouse({ promised, seed, from }) {
  return from !== "site" && offers().find((offer) => offer.seed === seed)?.promised === promised;
}
