/** This table's beads, kept in step with other tabs and drawn as roads. */

import { BeadStore } from "../roads/beads.js";
import { drawRoads } from "../roads/draw.js";
import { page } from "./page.js";

const store = new BeadStore(page.table, page.owner, page.maxBeads);
let held = false;

function draw() {
  if (!held) drawRoads(store.read(), page.urls.bets);
}

export const scoreboard = {
  /** While a deal is shown, another tab may already have stored its bead. */
  hold() {
    held = true;
  },
  release() {
    held = false;
    draw();
  },
  /** @param {import("../roads/beads.js").Bead} bead */
  add(bead) {
    store.merge([bead]);
  },
  clear() {
    store.clear();
    draw();
  },
};

store.merge(page.beads);
draw();
window.addEventListener("storage", (event) => event.key === store.key && draw());
