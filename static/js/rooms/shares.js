/** Decides when the share is sent: on Ready, at the clock's end, or when the player leaves the page or the seat. */

import { openConnection } from "../felt/socket.js";
import { isInSight } from "./presence.js";
import { isTimeUp, link, roomEvents, seat } from "./room.js";
import { getReady, sendAtOnce } from "./wagers.js";

const RETRY_MS = 500;
// A hidden page sends Ready after this long. A page that is reloading has gone by then, and so sends none.
const READY_WHEN_HIDDEN_MS = 2000;

let isSending = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let clockTimer;

async function sendIfDue() {
  const isDue = seat.isFinal || seat.isReady || isTimeUp() || !isInSight() || link.room.my_seat === null;
  // With no socket the share could not leave, so the wagers need not become final yet.
  if (isSending || !isDue || !seat.owesShare || !openConnection()) return;
  isSending = true;
  const { number } = link.room.round;
  if (!isInSight() && !seat.isFinal) {
    sendAtOnce();
    setTimeout(() => link.room.round.number === number && !isInSight() && getReady(), READY_WHEN_HIDDEN_MS);
  }
  const sending = seat.sendShare();
  roomEvents.dispatchEvent(new Event("turn"));
  await sending;
  if (seat.owesShare && link.room.round.number === number)
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  isSending = false;
  void sendIfDue();
}

function watchClock() {
  clearTimeout(clockTimer);
  if (isTimeUp()) roomEvents.dispatchEvent(new Event("turn"));
  else if (link.deadline !== undefined) clockTimer = setTimeout(watchClock, link.deadline - Date.now());
}

roomEvents.addEventListener("news", watchClock);
for (const type of ["news", "turn"]) roomEvents.addEventListener(type, sendIfDue);
