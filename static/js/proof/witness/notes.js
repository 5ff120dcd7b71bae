/** Strict readers for a deal in the notebook's format. A run sends its unshown deals in that format too. No DOM. */

import {
  flag,
  listOf,
  mapOf,
  oneOf,
  optional,
  readShoe,
  recordOf,
  signedNumber,
  wholeNumber,
} from "../verify/shapes.js";
import { SPOTS, TABLES } from "../verify/tables.js";
import { winner } from "./evidence.js";

/** @type {<Item>(read: import("../verify/shapes.js").Reader<Item>) => import("../verify/shapes.js").Reader<[Item, Item]>} */
const twoOf = (read) => /** @type {any} */ (listOf(read, { least: 2, most: 2 }));

export const spot = oneOf(SPOTS);
export const table = oneOf(TABLES.keys());
export const hand = listOf(wholeNumber(0, 51), { least: 2, most: 3 });
export const notedDeal = recordOf({
  nonce: wholeNumber(),
  table,
  paid: mapOf(spot, twoOf(wholeNumber())),
  hands: twoOf(hand),
  winner,
  rebated: flag,
  net: signedNumber,
  shoe: optional(readShoe),
});
