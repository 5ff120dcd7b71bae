/** A room's roads, which hold a bead for each round that has been shown. */

import { page } from "../felt/page.js";
import { followShoe } from "../felt/roads/beads.js";
import { drawRoads } from "../felt/roads/draw.js";

let beads = page.beads;
const beadsOfNewShoe = followShoe(page.shoe, document);

/**
 * @param {import("../felt/roads/beads.js").Bead[]} more A bead that is already on the roads stays as it is.
 * @param {string} [roundsUrl] Without it, the beads are not links.
 */
export function addBeads(more, roundsUrl = "") {
  const byNumber = new Map((beadsOfNewShoe(more) ?? [...more, ...beads]).map((bead) => [Number(bead.id), bead]));
  beads = [...byNumber.values()].sort((one, other) => Number(one.id) - Number(other.id)).slice(-page.maxBeads);
  drawRoads(beads, roundsUrl);
}
