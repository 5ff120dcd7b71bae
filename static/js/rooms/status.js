/** The clock above a room's felt, and the line that tells the player what to do next. */

import { one } from "../dom.js";
import { isOver } from "../felt/socket.js";
import { announce } from "../felt/stage/announcer.js";
import { _ } from "../words.js";
import { drawRing, isOverdue, TICK_MS } from "./clock.js";
import { betAt, link, roomEvents, whyNotBet } from "./room.js";
import { showing } from "./showing.js";
import { progressInWords } from "./tournament/words.js";

const UNSEATINGS = {
  removed: _("The host has removed your seat. You are watching."),
  seeds_retired: _("The site has reset its shuffles. Sit down again to play."),
};

/** @type {ReturnType<typeof setTimeout> | undefined} */
let ticking;
let warnedOfRound = -1;

function stateInWords() {
  if (isOver()) return ""; // The notice says why.
  if (link.room.closed) return _("This room has been closed.");
  if (showing.isBusy && link.room.pace.showing) return _("Watch the screen.");
  if (showing.isBusy) return link.deadline === undefined ? _("No more bets.") : _("The next round has begun.");
  if (isOverdue(link.deadline)) return _("The clock has run out, and no cards have come from the site.");
  if (link.room.my_seat === null) return Object(UNSEATINGS)[link.room.my_unseating ?? ""] ?? _("You are watching.");
  if (whyNotBet()) return whyNotBet();
  if (
    link.room.tournament?.state === "playing" &&
    (link.room.round.tournament?.secret || link.room.tournament.ended_early)
  )
    return progressInWords(link.room.tournament);
  if (betAt(link.room.my_seat)?.ready) return _("You sit this round out, unless you bet before anyone else does.");
  if (link.room.round.state === "betting") return _("Bet, then press Ready. After that your bet cannot change.");
  if (link.room.tournament?.last_round === link.room.round.number - 1)
    return _("The tournament is over. Bets are in Coins again.");
  return link.room.seats.length > 1 || link.room.round.tournament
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
  const isEnding = drawRing(link.deadline, link.room.betting_seconds);
  if (link.room.closed || isOver()) one("#clock b").textContent = "–";
  if (isEnding && warnedOfRound !== link.room.round.number && !whyNotBet()) {
    warnedOfRound = link.room.round.number;
    announce(_("Betting is about to close."));
  }
  drawState();
  if (link.deadline !== undefined) ticking = setTimeout(drawClock, TICK_MS);
}

roomEvents.addEventListener("news", drawClock);
for (const type of ["shown", "turn"]) roomEvents.addEventListener(type, drawState);
drawClock();
