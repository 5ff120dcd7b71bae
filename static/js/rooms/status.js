/** The clock above a room's felt, and the line that tells the player what to do next. */

import { one } from "../dom.js";
import { isOver } from "../felt/socket.js";
import { announce } from "../felt/stage/announcer.js";
import { _ } from "../words.js";
import { drawRing, isOverdue, TICK_MS } from "./clock.js";
import { betAt, link, room, roomEvents, whyNotBet } from "./room.js";
import { isShowing } from "./showing.js";
import { progressInWords } from "./tournament/words.js";

const UNSEATINGS = {
  removed: _("The host has removed your seat. You are watching."),
  seeds_retired: _("The site has reset its shuffles. Sit down again to play."),
};

/** @type {ReturnType<typeof setTimeout> | undefined} */
let ticking;
let warnedOfRound = -1;

function stateInWords() {
  if (isOver) return ""; // The notice says why.
  if (room.closed) return _("This room has been closed.");
  if (isShowing && room.pace.showing) return _("Watch the screen.");
  if (isShowing) return link.deadline === undefined ? _("No more bets.") : _("The next round has begun.");
  if (isOverdue(link.deadline)) return _("The clock has run out, and no cards have come from the site.");
  if (room.my_seat === null) return Object(UNSEATINGS)[room.my_unseating ?? ""] ?? _("You are watching.");
  if (whyNotBet()) return whyNotBet();
  if (room.tournament?.state === "playing" && (room.round.tournament?.secret || room.tournament.ended_early))
    return progressInWords(room.tournament);
  if (betAt(room.my_seat)?.ready) return _("You sit this round out, unless you bet before anyone else does.");
  if (room.round.state === "betting") return _("Bet, then press Ready. After that your bet cannot change.");
  if (room.tournament?.last_round === room.round.number - 1)
    return _("The tournament is over. Bets are in Coins again.");
  return room.seats.length > 1 || room.round.tournament
    ? _("Put a chip on a spot. The first starts the clock.")
    : _("Press Room to invite friends, or place a chip to begin.");
}

function drawState() {
  const text = stateInWords();
  if (one("#room-state").textContent !== text) one("#room-state").textContent = text;
}

/** The clock is drawn even during a deal, since the next round does not wait for this browser. */
function drawClock() {
  clearTimeout(ticking);
  const isEnding = drawRing(link.deadline, room.betting_seconds);
  if (room.closed || isOver) one("#clock b").textContent = "–";
  if (isEnding && warnedOfRound !== room.round.number && !whyNotBet()) {
    warnedOfRound = room.round.number;
    announce(_("Betting is about to close."));
  }
  drawState();
  if (link.deadline !== undefined) ticking = setTimeout(drawClock, TICK_MS);
}

roomEvents.addEventListener("news", drawClock);
for (const type of ["shown", "turn"]) roomEvents.addEventListener(type, drawState);
drawClock();
