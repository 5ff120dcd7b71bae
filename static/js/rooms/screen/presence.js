/** Tells the site whether this screen is in sight, since it sets the pace only while it is, and reports a lost link. */

import { one } from "../../dom.js";
import { reportTrouble } from "../../felt/notice.js";
import { isOver, openConnection, reconnect, socketEvents } from "../../felt/socket.js";
import { _ } from "../../words.js";
import { readDone } from "../messages.js";
import { link } from "./room.js";

const PING_MS = 2000;
// After a sleep the socket may look open but be dead, so one that leaves this many pings unanswered is replaced.
const MOST_UNANSWERED = 4;

let unanswered = 0;
let turnedAway = "";
/** @type {ReturnType<typeof setTimeout> | undefined} */
let lostTimer;

async function ping() {
  if (!openConnection()) return;
  if (unanswered >= MOST_UNANSWERED) return reconnect();
  unanswered++;
  await link.ask({ type: "ping", present: !document.hidden }, readDone);
  unanswered--;
}

function sayIfUnfollowed() {
  const { closed, pace } = link.room;
  const text = _("Phones are not following this screen. The host can turn that on under Room.");
  one("#unfollowed").textContent = closed || pace.follows_screen ? "" : text;
}

export function keepInTouch() {
  link.addEventListener("news", sayIfUnfollowed);
  setInterval(ping, PING_MS);
  document.addEventListener("visibilitychange", ping);
  socketEvents.addEventListener("open", ping);
}

socketEvents.addEventListener("turned-away", (event) => {
  turnedAway = /** @type {CustomEvent} */ (event).detail ?? "";
  clearTimeout(lostTimer);
  lostTimer = undefined;
  reportTrouble(socketEvents, isOver() ? undefined : turnedAway || undefined);
});
socketEvents.addEventListener("close", () => {
  const text = turnedAway || _("The screen has lost its connection, and is trying again. Phones play on without it.");
  if (!isOver()) lostTimer ??= setTimeout(reportTrouble, PING_MS, socketEvents, text);
});
