/** The client seeds that this browser has offered. All are kept, since the site may have accepted any of them. */

import { randomHex } from "../../random.js";
import { load, save } from "../../storage.js";

/**
 * @typedef {object} Offer
 * @property {string} id
 * @property {string} promised The next commitment as it was shown.
 * @property {string} seed
 * @property {"table" | "site"} [from] Absent if the player chose the seed. It is "table" for a new player's first seed,
 *   and "site" if the site prompted the rotation or filled the seed in.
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
 * Say whether an offer stops the site from choosing the cards. It does not if the site saw this client seed before it
 * committed to the server seed, or if the site prompted the rotation, which it could repeat until it liked the cards.
 * @param {Offer} offer
 */
export function bindsTheHouse({ promised, seed, from }) {
  return from !== "site" && offers().find((offer) => offer.seed === seed)?.promised === promised;
}
