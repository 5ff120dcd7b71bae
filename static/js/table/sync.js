/** Follows what the player does in other tabs. It asks for the news only when no deal is being shown. */

import { feltEvents, isLocked } from "../felt/betting.js";
import { notify, reportTrouble } from "../felt/notice.js";
import { page } from "../felt/page.js";
import { showUpdate } from "../felt/player-state.js";
import { openConnection, socketEvents } from "../felt/socket.js";
import { beatsIn } from "../felt/stage/dealer.js";
import { _ } from "../words.js";
import { addBeads } from "./scoreboard.js";

const MIN_GAP_MS = 250;
const BARRED_CHECK_MS = 5000;

/** The causes of the changes that the page does not show yet. A cause is a deal's key or a run's token. */
const unseen = new Set();
/** The causes that the site has announced since the last update. */
const announced = new Set();
let cursor = page.cursor;
let ownCause = "";
let lostRun = "";
let asking = false;
let dealtMeanwhile = false;
let chartsAreBehind = false;
let chartsAreInView = false;

/** @param {string} cause The key of this page's own deal. Its answer has updated all but the two charts. */
export function markAsOwn(cause) {
  ownCause = cause;
  unseen.delete(cause);
  announced.delete(cause);
  chartsAreBehind = true;
}

/** @type {(own: string) => boolean} Whether the balance may have moved for a cause other than this one. */
export const changeAnnounced = (own) => [...announced].some((cause) => cause !== own);

/** @param {string} token The token of a run whose socket dropped. The next sync ends that run. */
export function reportLostRun(token) {
  lostRun = token;
  noteChange("");
}

/** @param {string} cause */
function noteChange(cause) {
  // At most two causes are kept, which is enough to know that one is not this page's own.
  if (unseen.size < 2 && (!cause || cause !== ownCause)) unseen.add(cause);
  void catchUp();
}

async function catchUp() {
  const isBehind = unseen.size || (chartsAreBehind && chartsAreInView);
  if (asking || isLocked() || !isBehind) return;
  asking = true;
  dealtMeanwhile = chartsAreBehind = false;
  unseen.clear();
  const reply = await openConnection()?.ask({ type: "sync", cursor, lostRun });
  // If a deal began meanwhile, the answer could be stale or give its result away, so ask again.
  if (dealtMeanwhile) unseen.add("");
  else if (reply?.type === "update") {
    lostRun = "";
    if (!unseen.size) announced.clear();
    cursor = reply.cursor ?? cursor;
    showUpdate({ beats: beatsIn(reply.html ?? ""), complaint: "" });
    addBeads(reply.beads ?? [], reply);
  }
  setTimeout(() => {
    asking = false;
    void catchUp();
  }, MIN_GAP_MS);
}

const chartsWatcher = new IntersectionObserver(
  (entries) => {
    chartsAreInView = entries.at(-1)?.isIntersecting ?? false;
    void catchUp();
  },
  { rootMargin: "40px" },
);
for (const panels of document.querySelectorAll(".luck-panels")) chartsWatcher.observe(panels);

socketEvents.addEventListener("open", () => noteChange(""));
socketEvents.addEventListener("changed", (event) => {
  const cause = /** @type {CustomEvent} */ (event).detail;
  if (announced.size < 2 && (!cause || cause !== ownCause)) announced.add(cause);
  noteChange(cause);
});
socketEvents.addEventListener("turned-away", (event) =>
  reportTrouble(socketEvents, /** @type {CustomEvent} */ (event).detail ?? undefined),
);
socketEvents.addEventListener("crowded", () =>
  notify(_("You have too many tables open. Deals work here; auto-bet and live updates will once you close one.")),
);
feltEvents.addEventListener("change", () => {
  dealtMeanwhile ||= isLocked();
  void catchUp();
});
// A barred table polls, because no push comes when a break runs out.
if (document.querySelector("[data-barred]")) setInterval(noteChange, BARRED_CHECK_MS, "");
