/** Joins a room's page to its socket, and holds the link, the seat and the witness for the other scripts. */

import { all, one } from "../dom.js";
import { balanceCents, page } from "../felt/page.js";
import { isOver, openConnection, socketEvents } from "../felt/socket.js";
import { beatsIn } from "../felt/stage/dealer.js";
import { _ } from "../words.js";
import { showCause, watchForAlarms } from "./alarm.js";
import { BalanceWatch } from "./balance.js";
import { betIn } from "./bets.js";
import { Link } from "./link.js";
import { notePage } from "./notes.js";
import { Seat } from "./seat.js";
import { Witness } from "./witness.js";

const OPENING_MS = 4000;

/** True if the player may not play, as on a break. The socket then only asks whether that has ended. */
export const isBarred = document.querySelector("[data-barred]") !== null;

/** @param {object} message */
async function send(message) {
  // A move made as the page opens, or just as a socket is replaced, waits a moment for it.
  if (!openConnection()) {
    await new Promise((resolve) => {
      socketEvents.addEventListener("open", resolve, { once: true, signal: AbortSignal.timeout(OPENING_MS) });
      setTimeout(resolve, OPENING_MS);
    });
  }
  return (await openConnection()?.ask(message)) ?? { type: "lost" };
}

function openLink() {
  try {
    return new Link(JSON.parse(one("#room-data").textContent), { owner: page.owner, table: page.table, send });
  } catch (error) {
    showCause(_("The site sent a message that cannot be read."));
    throw error;
  }
}

/** Its `room` is the newest state. That may be ahead of the cards on show, so draw nothing from it that tells a result. */
export const link = openLink();
export const seat = new Seat(link);
export const balance = new BalanceWatch({ cents: balanceCents(), afterRound: link.lastDealt });
export const witness = new Witness(link, balance, beatsIn);
witness.recall(notePage({ room: link.where.room, owner: page.owner, path: location.pathname }));

/**
 * Fires "news" after each push or the socket's end, "shown" whenever the page may draw the newest state, and "turn"
 * when the seat's wagers may have become final.
 */
export const roomEvents = new EventTarget();

/** @type {(number: number) => string} */
export const roundUrl = (number) => `${location.pathname}/rounds/${number}`;

/** @param {number | null} number A seat, whose bet in the open round is returned. */
export const betAt = (number) => (link.room.closed ? undefined : betIn(link.room.round, number));

/** The viewer's line in the standings of the room's latest tournament, if they have one. */
export const ownStanding = () =>
  link.room.tournament?.standings.find((each) => each.seat === link.room.my_tournament_seat);

/** While this has a reason, the page takes no bet. */
export const hold = { reason: "" };

/** @returns {boolean} */
export const isTimeUp = () => link.deadline !== undefined && link.deadline <= Date.now();

/** @returns {string} Why the viewer has no part in the open round, or "" if they have one. */
export function whyNotPlaying() {
  if (link.room.closed) return _("This room has been closed.");
  if (isBarred || isOver()) return _("No bets can be placed now.");
  if (link.room.my_seat === null) return _("Sit down to bet.");
  if (seat.isElsewhere) return _("Your seat is being played in another browser.");
  if (link.room.round.tournament && !ownStanding())
    return _("This tournament began without you. You join the next one.");
  if (link.room.round.tournament && !ownStanding()?.chips_cents)
    return _("You are out of chips. You can watch the rest of the tournament.");
  if (link.room.tournament?.paused && link.room.round.state === "waiting")
    return _("The host has paused the tournament.");
  if (seat.share) return "";
  return link.room.round.state === "betting"
    ? _("This round began without you. You join the next one.")
    : _("Your seat is kept for you. Taking it again…");
}

/** @returns {string} Why the viewer cannot change their wagers now, or "" if they can. */
export function whyNotBet() {
  if (whyNotPlaying() || hold.reason) return whyNotPlaying() || hold.reason;
  if (seat.isReady && link.room.round.state === "betting") return _("Your wagers are final. Waiting for the others.");
  if (isTimeUp()) return _("No more bets.");
  return seat.isFinal ? _("Your wagers became final when you left this page.") : "";
}

let shownCode = link.room.code;

/** @param {string} code The room's link, which its host may have replaced. */
function followLink(code) {
  history.replaceState(null, "", location.pathname.replace(shownCode, code));
  page.urls.socket = page.urls.socket.replace(shownCode, code);
  for (const anchor of all(`a[href*="${shownCode}"]`)) {
    anchor.setAttribute("href", String(anchor.getAttribute("href")).replace(shownCode, code));
  }
  shownCode = code;
}

watchForAlarms(link, roundUrl);
socketEvents.addEventListener("room", (event) => isBarred || link.hearPush(/** @type {CustomEvent} */ (event).detail));
// After a restore, rounds that this page has shown may be dealt again. Another table has another felt.
link.addEventListener("restored", () => location.reload());
link.addEventListener("news", () => {
  if (link.room.code !== shownCode) followLink(link.room.code);
  roomEvents.dispatchEvent(new Event("news"));
});
socketEvents.addEventListener("turned-away", () => {
  if (!isOver()) return;
  link.deadline = undefined;
  roomEvents.dispatchEvent(new Event("news"));
});
