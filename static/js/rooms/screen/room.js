/** Joins a screen to its socket, and holds the link, the cues and the witness for the other scripts. */

import { one } from "../../dom.js";
import { page } from "../../felt/page.js";
import { openConnection, socketEvents } from "../../felt/socket.js";
import { beatsIn } from "../../felt/stage/dealer.js";
import { watchForAlarms } from "../alarm.js";
import { BalanceWatch } from "../balance.js";
import { Link } from "../link.js";
import { listenForCues } from "../pace/listen.js";
import { Witness } from "../witness.js";

export const link = new Link(JSON.parse(one("#room-data").textContent), {
  owner: page.owner,
  table: page.table,
  send: async (message) => (await openConnection()?.ask(message)) ?? { type: "lost" },
});
let leads = false;
/** Whether this screen leads any others. Only the leader gives cues. */
export const isLeader = () => leads;
export const cues = listenForCues(link);
export const witness = new Witness(link, new BalanceWatch({ cents: 0, afterRound: link.lastDealt }), beatsIn);
/** Fires "dealing" as a round begins to be shown, "verdict" as it ends, and "shown" when the newest state may be drawn. */
export const screenEvents = new EventTarget();

/** A screen in the browser of the host or of a seat goes on when the link is replaced. */
function followLink() {
  const path = `/rooms/${link.room.code}/screen`;
  if (location.pathname === path) return;
  history.replaceState(null, "", path);
  page.urls.socket = page.urls.socket.replace(/=.*/, `=${link.room.code}`);
}

watchForAlarms(link, (number) => `/rooms/${link.room.code}/rounds/${number}`);
link.addEventListener("news", followLink);
link.addEventListener("restored", () => location.reload());
socketEvents.addEventListener("room", (event) => {
  const push = /** @type {CustomEvent} */ (event).detail;
  leads = push.leads === true;
  link.hearPush(push);
});
