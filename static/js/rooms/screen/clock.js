/** The screen's clock, the call under it, and how many seats are ready. */

import { one } from "../../dom.js";
import { playSound } from "../../felt/stage/sound.js";
import { _ } from "../../words.js";
import { betIn } from "../bets.js";
import { link } from "./room.js";

const TICK_MS = 200;
const LAST_SECONDS = 5;
// The site waits three seconds for shares, and the rest allows for a slow link.
const OVERDUE_MS = 10_000;

const clock = one("#clock");
/** @type {ReturnType<typeof setTimeout> | undefined} */
let ticking;

/** @type {(room: import("../messages.js").Room, msLeft: number | undefined) => string} */
function callFor({ round }, msLeft) {
  if (msLeft !== undefined && msLeft < -OVERDUE_MS)
    return _("The clock has run out, and no cards have come from the site.");
  if (msLeft !== undefined && msLeft <= 0) return _("No more bets.");
  return round.tournament?.secret ? _("Last hand: bets are secret") : _("Place your bets");
}

/** @type {(room: import("../messages.js").Room, how: {isOpen: boolean}) => void} */
export function drawClock(room, { isOpen }) {
  clearTimeout(ticking);
  one("#betting").hidden = !isOpen;
  if (!isOpen) return;
  const msLeft = link.deadline === undefined ? undefined : link.deadline - Date.now();
  const seconds = Math.min(Math.max((msLeft ?? Infinity) / 1000, 0), room.betting_seconds);
  const figure = String(Math.ceil(seconds));
  clock.dataset.state = msLeft === undefined ? "waiting" : seconds <= LAST_SECONDS ? "ending" : "betting";
  clock.style.setProperty("--left", String(seconds / room.betting_seconds));
  if (clock.dataset.state === "ending" && figure !== clock.textContent) playSound("rest");
  one("b", clock).textContent = figure;

  const { roster } = room.round;
  const ready = roster.filter(({ seat }) => betIn(room.round, seat)?.ready).length;
  one("#room-state").textContent = callFor(room, msLeft);
  one("#ready-count").textContent =
    msLeft === undefined
      ? _("The first chip starts the clock.")
      : _("%(ready)s of %(seats)s ready", { ready, seats: roster.length });
  if (msLeft !== undefined) ticking = setTimeout(drawClock, TICK_MS, room, { isOpen });
}
