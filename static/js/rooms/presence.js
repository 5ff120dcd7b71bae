/** Tells the site whether the player is here, reconnects after a sleep, and rejoins play after being left out. */

import { notify, reportTrouble } from "../felt/notice.js";
import { isOver, openConnection, reconnect, socketEvents } from "../felt/socket.js";
import { randomHex } from "../random.js";
import { _ } from "../words.js";
import { readDone } from "./messages.js";
import { isAnyTabInSight, noteInSight } from "./notes.js";
import { isBarred, link, roomEvents, seat } from "./room.js";

const PING_MS = 3000;
// A dropped connection is reported only if it stays down this long.
const QUIET_MS = 1200;
const RECONNECTING = _("The connection dropped. Reconnecting: chips placed now count only once it is back.");

const tab = randomHex(8);
let pingedAt = Date.now();
let pingsUnanswered = 0;
let isSitting = false;
let turnedAway = "";
/** @type {ReturnType<typeof setTimeout> | undefined} */
let lostTimer;

/** @returns {boolean} Whether the player can see this room, in this tab or in another. */
export const isInSight = () => !document.hidden || isAnyTabInSight(link.where.room);

function markTab() {
  noteInSight(link.where.room, tab, document.hidden ? undefined : Date.now() + 2 * PING_MS);
}

/** @returns {Promise<boolean>} Whether an answer came. */
async function ping() {
  if (!openConnection()) return false;
  const present = isInSight() && !isBarred && link.room.my_seat !== null && !seat.isElsewhere;
  pingsUnanswered++;
  const reply = await link.ask({ type: "ping", present }, readDone);
  pingsUnanswered--;
  return reply.type !== "lost";
}

/** After a sleep the socket may look open but be dead. Ping it, and reconnect if no answer comes. */
async function wake() {
  if (isOver()) return;
  if (!openConnection()) return reconnect();
  const patience = setTimeout(() => {
    reconnect();
    reportTrouble(socketEvents, turnedAway || RECONNECTING);
  }, QUIET_MS);
  await ping();
  clearTimeout(patience);
}

function tick() {
  // A laptop fires no event when it wakes, so detect a sleep by the gap between ticks.
  const hasSlept = Date.now() - pingedAt > 2 * PING_MS;
  if (!hasSlept && Date.now() - pingedAt < PING_MS) return;
  pingedAt = Date.now();
  markTab();
  if (hasSlept && !document.hidden) void wake();
  else if (!pingsUnanswered) void ping();
  else reportTrouble(socketEvents, turnedAway || _("Waiting for the table to answer…"));
  void sitAgain();
}

/** A seat that was left out of a round is kept, and is back in play once its browser commits to a new share. */
async function sitAgain() {
  const isLeftOut = link.room.my_seat !== null && link.room.my_unseating === "left_out" && !link.room.closed;
  if (seat.isElsewhere || !isLeftOut || isSitting || isBarred || document.hidden || !openConnection()) return;
  isSitting = true;
  const reply = await seat.sit(link.room.my_name);
  if (reply.type === "refused") notify(reply.detail);
  // The new commitment arrives in a later push, so wait for it before trying to sit again.
  setTimeout(() => {
    isSitting = false;
  }, PING_MS);
}

export function keepInTouch() {
  markTab();
  setInterval(tick, 500);
  document.addEventListener("visibilitychange", () => {
    pingedAt = Date.now();
    markTab();
    if (!document.hidden) void wake().then(sitAgain);
    roomEvents.dispatchEvent(new Event("turn"));
    if (document.hidden) void ping();
  });
  window.addEventListener("online", wake);
}

socketEvents.addEventListener("open", ping);
roomEvents.addEventListener("news", () => {
  void sitAgain();
  // Another browser of this player's may have said that they had gone.
  const isCalledAway = link.room.seats.some((each) => each.seat === link.room.my_seat && each.away);
  if (isCalledAway && !document.hidden && !pingsUnanswered) void ping();
});
socketEvents.addEventListener("turned-away", (event) => {
  turnedAway = /** @type {CustomEvent} */ (event).detail ?? "";
  clearTimeout(lostTimer);
  lostTimer = undefined;
  reportTrouble(socketEvents, turnedAway || undefined);
});
socketEvents.addEventListener("close", () => {
  lostTimer ??= setTimeout(() => reportTrouble(socketEvents, turnedAway || RECONNECTING), QUIET_MS);
});
