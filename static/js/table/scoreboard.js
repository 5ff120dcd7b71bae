/** This table's beads, kept in step with other tabs and drawn as roads. */

import { one } from "../dom.js";
import { feltEvents, isLocked } from "../felt/betting.js";
import { notify, waitInSight } from "../felt/notice.js";
import { page } from "../felt/page.js";
import { send } from "../felt/requests.js";
import { BeadStore, followShoe } from "../felt/roads/beads.js";
import { drawRoads } from "../felt/roads/draw.js";
import "../felt/roads/place.js";
import { whenSeated } from "./age-check.js";

// During a run the roads are drawn only this often, since they are costly to draw and nobody reads faster.
const BATCH_DRAW_MS = 700;

let store = new BeadStore(page.table, page.owner, page.maxBeads);
const beadsOfNewShoe = followShoe(page.shoe, document);
let undrawn = false;
let drawnAt = 0;

function draw() {
  undrawn = false;
  drawnAt = performance.now();
  drawRoads(store.read(), page.urls.bets);
}

/** Draw the roads unless a deal is being shown, whose bead another tab may already have stored. */
function drawWhenIdle() {
  if (undrawn && !isLocked()) draw();
}

/**
 * @param {import("../felt/roads/beads.js").Bead[]} beads
 * @param {{whole?: boolean}} [how] `whole` says that these are all of the roads' beads.
 */
export function addBeads(beads, { whole = false } = {}) {
  const fresh = beadsOfNewShoe(beads);
  if (whole || fresh) store.replace(fresh ?? beads);
  else store.merge(beads);
  undrawn = isLocked() && beads.length > 1 && performance.now() - drawnAt < BATCH_DRAW_MS;
  if (!undrawn) draw();
}

addBeads(page.beads, page);
whenSeated(() => {
  if (store.owner !== page.owner) store = new BeadStore(page.table, page.owner, page.maxBeads);
});
feltEvents.addEventListener("change", drawWhenIdle);
window.addEventListener("storage", (event) => {
  undrawn ||= event.key === store.key;
  drawWhenIdle();
});

const clearing = /** @type {HTMLDialogElement} */ (one("#clear-roads-sheet"));
clearing.addEventListener("close", async () => {
  if (clearing.returnValue !== "clear") return;
  // Tell the server first, or the next page load would put the beads back.
  const answer = page.owner && (await waitInSight(send(clearing)));
  if (!answer || answer.status === 204) addBeads([], { whole: true });
  else notify(answer.complaint);
});
