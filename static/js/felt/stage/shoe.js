/** Follows a shoe that runs down. The "shoe" event on the document gives its state before the next hand. */

import { all, one } from "../../dom.js";
import { shoeAfter } from "../../proof/verify/shoe.js";
import { shoeIn } from "../../proof/witness/fragments.js";
import { page } from "../page.js";
import { shoeRitual } from "./dealer.js";

/** @typedef {import("../../proof/verify/shoe.js").Shoe} Shoe */

let next = page.shoe;

/** @param {Shoe} shoe The state before the next hand. */
export function showShoe(shoe) {
  const finished = next && shoe.number > next.number ? shoe.number - 1 : null;
  next = shoe;
  one(".felt").dataset.shoe = JSON.stringify(shoe);
  document.dispatchEvent(new CustomEvent("shoe", { detail: { shoe, finished } }));
}

shoeRitual.follow = (beat) => {
  const shoe = /** @type {Shoe} */ (shoeIn(beat));
  const cards = all(".slot [data-card]").map((card) => Number(card.dataset.card));
  const after = beat.dataset.beat === "verdict" ? shoeAfter(page.table, shoe, cards) : shoe;
  if (JSON.stringify(after) !== JSON.stringify(next)) showShoe(after);
};

// By this event every module has run, so none misses the first state.
document.addEventListener("DOMContentLoaded", () => next && showShoe(next));
