/** Small parts of a room that a phone and a screen draw alike. */

import { make } from "../dom.js";
import { swapIn } from "../felt/stage/dealer.js";

/** @param {string} reaction Its words are in the page, in the reader's language. */
export const bubbleOf = (reaction) =>
  make(
    "span",
    { class: "bubble" },
    document.querySelector(`[data-reaction="${CSS.escape(reaction)}"]`)?.textContent ?? "",
  );

/**
 * A round with no cards has no beats to move the shoe by, though rounds that were missed may have moved it.
 * @param {import("./witness.js").Dealt} dealt
 */
export function drawShoeIfUndealt({ felt, ending }) {
  const shoe = !felt && ending?.round.shoe;
  if (shoe) swapIn(/** @type {HTMLTemplateElement} */ (make("template", { "data-shoe": JSON.stringify(shoe) })));
}
