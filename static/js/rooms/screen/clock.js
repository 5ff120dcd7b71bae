/** The screen's clock, the call under it, and how many seats are ready. */

import { one } from "../../dom.js";
import { playSound } from "../../felt/stage/sound.js";
import { _ } from "../../words.js";
import { betIn } from "../bets.js";
import { drawRing, isOverdue, TICK_MS } from "../clock.js";
import { link } from "./room.js";

const clock = one("#clock");
/** @type {ReturnType<typeof setTimeout> | undefined} */
let ticking;

/** @type {(room: import("../messages.js").Room, deadline: number | undefined) => string} */
function callFor({ round }, deadline) {
  if (isOverdue(deadline)) return _("The clock has run out, and no cards have come from the site.");
  if (deadline !== undefined && deadline <= Date.now()) return _("No more bets.");
  return round.tournament?.secret ? _("Last hand: bets are secret") : _("Place your bets");
}

/** @type {(room: import("../messages.js").Room, how: {isOpen: boolean}) => void} */
export function drawClock(room, { isOpen }) {
  clearTimeout(ticking);
  one("#betting").hidden = !isOpen;
  if (!isOpen) return;
  const [{ deadline }, before] = [link, clock.textContent];
  if (drawRing(deadline, room.betting_seconds) && clock.textContent !== before) playSound("rest");

  const { roster } = room.round;
  const ready = roster.filter(({ seat }) => betIn(room.round, seat)?.ready).length;
  one("#room-state").textContent = callFor(room, deadline);
  one("#ready-count").textContent =
    deadline === undefined
      ? _("The first chip starts the clock.")
      : _("%(ready)s of %(seats)s ready", { ready, seats: roster.length });
  if (deadline !== undefined) ticking = setTimeout(drawClock, TICK_MS, room, { isOpen });
}
