/** The table's side of the witness: it notes each pair and deal, and speaks up at once if one is already wrong. */

import { one } from "../dom.js";
import { Notebook } from "../witness/notebook.js";
import { shownPair } from "../witness/sights.js";
import { page } from "./page.js";

const notebook = new Notebook(page.owner);

/** @param {string[]} alarms */
function speakUp(alarms) {
  if (!alarms.length) return;
  one("#table-alarm-cause").textContent = alarms[0];
  one("#table-alarm").hidden = false;
}

export function witnessPair() {
  if (page.owner) speakUp(notebook.sawPair(shownPair()));
}

/**
 * @param {import("../witness/notebook.js").Offer} offer
 * @param {boolean} rotated
 */
export function witnessRotation(offer, rotated) {
  speakUp(notebook.sawRotation(offer, shownPair(), rotated));
}

/**
 * Call before a bet is sent.
 * @param {{isRepeat?: boolean}} [bet]
 * @returns {(deals: import("../witness/notebook.js").SeenDeal[]) => void} Takes what came of it.
 */
export function witnessBet({ isRepeat = false } = {}) {
  witnessPair();
  const [{ commitment }, nextNonce] = [shownPair(), isRepeat ? 0 : Number(one("[data-nonce]").textContent)];
  return (deals) => speakUp(notebook.sawDeals(commitment, nextNonce, deals));
}
