/** Has the table's witness follow the shoe. Only a table with a running shoe loads this. */

import { page } from "../felt/page.js";
import { insist } from "../proof/witness/fragments.js";
import { agreesWithNotes, followShoes } from "../proof/witness/shoe-chain.js";
import { whenSeated } from "./age-check.js";
import { witness } from "./witness.js";

/** @param {import("../proof/verify/shoe.js").Shoe} shoe The felt shows it, and the odds are counted from it. */
function checkShown(shoe) {
  const agrees = agreesWithNotes(witness().notebook.seedPairs(), page.table, shoe);
  witness().strictly(() => insist(agrees, "The shoe", "as the hand before left it"));
}

whenSeated(() => {
  witness().notebook.followShoes = followShoes;
  if (page.shoe) checkShown(page.shoe);
  document.addEventListener("shoe", (event) => checkShown(/** @type {CustomEvent} */ (event).detail.shoe));
});
