/** How the player likes to play, kept in the browser for all its tabs. */

import { load, save } from "./storage.js";

const KEY = "ganbate.preferences";
export const SPEEDS = /** @type {const} */ (["normal", "fast", "instant", "step"]);

/**
 * @typedef {object} Preferences
 * @property {(typeof SPEEDS)[number]} speed
 * @property {boolean} squeeze
 * @property {boolean} sound
 * @property {"returns" | "odds"} prices Whether a price reads 12.00× or 11:1.
 * @property {boolean} shapes Whether the roads tell the sides apart by shape as well as by colour.
 * @property {boolean} hotkeys
 * @property {number} chipCents 0 until a chip has been picked.
 */

/**
 * @param {unknown} stored Whatever storage held. Each unusable value falls back to its default.
 * @returns {Preferences}
 */
export function readPreferences(stored) {
  const { speed, squeeze, sound, prices, shapes, hotkeys, chipCents } = Object(stored);
  return {
    speed: SPEEDS.includes(speed) ? speed : "normal",
    squeeze: squeeze === true,
    sound: sound === true,
    prices: prices === "odds" ? "odds" : "returns",
    shapes: shapes === true,
    hotkeys: hotkeys !== false,
    chipCents: Number.isSafeInteger(chipCents) ? chipCents : 0,
  };
}

export const preferences = readPreferences(load(KEY));
/** Fires "change" whenever this tab or another has changed a preference. */
export const preferenceEvents = new EventTarget();

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  save(KEY, Object.assign(preferences, changes));
  preferenceEvents.dispatchEvent(new Event("change"));
}

globalThis.addEventListener?.("storage", (event) => {
  if (event.key !== KEY) return;
  Object.assign(preferences, readPreferences(load(KEY)));
  preferenceEvents.dispatchEvent(new Event("change"));
});
