/** Keeps the page's shoes for as long as its tab, so that a reload or a visit to the simulated shoes loses nothing. */

import { all, make, one } from "../../dom.js";
import { load, save } from "../../storage.js";

const KEY = "ganbate.own-shoes";

/** @returns {HTMLInputElement[]} */
const shoeFields = () => all("#shoes [name]:not([type=file], button)");
/** @type {(field: HTMLInputElement) => boolean} */
const isChoice = (field) => ["radio", "checkbox"].includes(field.type);

/**
 * @param {HTMLFormElement} form
 * @returns {boolean} Whether they were kept.
 */
export function keepShoes(form) {
  const names = shoeFields().map((field) => field.name);
  const fields = [...new FormData(form)].filter(([name]) => names.includes(name));
  // Older shoes must not come back in place of those that did not fit.
  save(KEY, undefined, "sessionStorage");
  return save(KEY, fields, "sessionStorage");
}

/** @returns {boolean} Whether there were any to put back. */
export function restoreShoes() {
  const kept = load(KEY, "sessionStorage");
  const entries = (Array.isArray(kept) ? kept : []).filter(Array.isArray);
  for (const [name, value] of entries) {
    const fields = shoeFields().filter((field) => field.name === name);
    for (const field of fields) {
      if (isChoice(field)) field.checked ||= field.value === value;
      else field.value = value;
    }
    // An answer's question is not on the page until the shoes have been read again.
    if (!fields.length && name !== "played") one("#shoes-read").append(make("input", { type: "hidden", name, value }));
  }
  return entries.some(([name, value]) => ["shoes", "packed_shoes", "played"].includes(name) && value);
}
