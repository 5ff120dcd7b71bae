/** After a run, the last deal's stakes may be raised ones. A reload must offer the base bet again, not those. */

import { load, save } from "../storage.js";
import { page } from "./page.js";

const KEY = `ganbate.run-base.${page.table}.${page.owner}`;

/** @param {import("./layout.js").Stakes | undefined} base Nothing, once a deal has been played by hand. */
export function rememberRunBase(base) {
  save(KEY, base, "sessionStorage");
}

/** @returns {import("./layout.js").Stakes} What Rebet puts back when the page loads. */
export function stakesToRepeat() {
  const base = Object.entries(Object(load(KEY, "sessionStorage")));
  const isSound = base.every(([spot, cents]) => /^\w+$/.test(spot) && Number.isSafeInteger(cents));
  return base.length && isSound && Object.keys(page.lastStakes).length ? Object.fromEntries(base) : page.lastStakes;
}
