/** Decides what the screen is showing, and draws its parts. Nothing that tells a result is drawn before its verdict. */

import { all, one } from "../../dom.js";
import { isOver, socketEvents } from "../../felt/socket.js";
import { sweepStage } from "../../felt/stage/dealer.js";
import { Pace } from "../../felt/stage/pace.js";
import { _, ngettext } from "../../words.js";
import { drawInvitation } from "../invitation.js";
import { SCREEN_VERDICT_MS } from "../pace/together.js";
import { drawClock } from "./clock.js";
import { link, screenEvents } from "./room.js";
import { drawSeats, drawStakes } from "./seats.js";
import { showing } from "./showing.js";
import { drawTotals, drawWinners } from "./totals.js";
import { drawTournament, hasJustFinished, hideResults } from "./tournament.js";

/** @typedef {import("../messages.js").Room} Room */

/** @type {ReturnType<typeof setTimeout> | undefined} It runs while a verdict lingers. */
let lingering;

/** @type {(room: Room) => string} */
function phaseOf(room) {
  if (room.closed && !lingering) return "closed";
  if (room.round.state === "betting") return "betting";
  if (hasJustFinished(room) && !lingering) return "podium";
  if (room.tournament?.paused && !lingering) return "paused";
  return showing.dealt || room.round.tournament ? "waiting" : "lobby";
}

/** @type {(phase: string, sign?: string) => void} */
function enter(phase, sign = "") {
  one("#main").dataset.phase = phase;
  one("#sign").hidden = !sign;
  one("#sign-words").textContent = sign;
}

function draw() {
  if (showing.isBusy || isOver() || (showing.dealt?.number ?? -1) < link.lastDealt) return;
  const { room } = link;
  const phase = phaseOf(room);
  enter(phase, phase === "closed" ? _("This room has been closed.") : "");

  // The last round stays on the felt until the next has begun, or a tournament has.
  const last = showing.dealt?.ending;
  const isLastOver = phase === "betting" || room.round.tournament?.number !== last?.round.tournament?.number;
  const isBreak = room.closed || hasJustFinished(room) || room.tournament?.paused;
  const past = lingering || !isLastOver ? last : undefined;
  if (!past && all(".slot [data-card]").length) void sweepStage(new Pace("normal"));
  drawTotals(past && (lingering || phase !== "betting") ? past.round : room.round);
  drawWinners(phase === "betting" ? undefined : past);
  drawSeats(room, phase === "betting" ? undefined : past);
  drawClock(room, { isOpen: phase === "betting" || (phase === "waiting" && !isBreak) });
  void drawTournament(room, phase);
  drawInvitation(room);
  document.documentElement.classList.toggle("for-chips", Boolean((past ?? room).round.tournament));
  one("#lobby-line").textContent = room.seats.length
    ? ngettext(
        "%(count)s player is here. Bet on your phone, or wait for the host to start a tournament.",
        "%(count)s players are here. Bet on your phone, or wait for the host to start a tournament.",
        room.seats.length,
      )
    : _("Nobody is here yet. Take out your phone!");
}

screenEvents.addEventListener("dealing", () => {
  clearTimeout(lingering);
  lingering = undefined;
  enter("dealing");
  drawClock(link.room, { isOpen: false });
  drawWinners(undefined);
  hideResults();
  // The wagers come from the dealt round, since those of a secret hand are in no earlier push.
  const round = showing.dealt?.ending?.round;
  if (round) {
    drawTotals(round);
    drawStakes(round);
  }
});
screenEvents.addEventListener("verdict", () => {
  if (!showing.dealt?.felt) return;
  lingering = setTimeout(() => {
    lingering = undefined;
    draw();
  }, SCREEN_VERDICT_MS);
});
screenEvents.addEventListener("shown", draw);
socketEvents.addEventListener("turned-away", (event) => {
  if (isOver()) enter("gone", /** @type {CustomEvent} */ (event).detail);
});
