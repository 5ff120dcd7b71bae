/** Draws the other people: their seats, their chips on the spots, their reactions, and the clock. */

import { formatCoins, signed } from "../amounts.js";
import { make, one } from "../dom.js";
import { inWords } from "../felt/betting.js";
import { totalOf } from "../felt/layout.js";
import { isOver, socketEvents } from "../felt/socket.js";
import { announce } from "../felt/stage/announcer.js";
import { _, pgettext } from "../words.js";
import { netOf, stakesOf } from "./bets.js";
import { readReaction } from "./messages.js";
import { drawOthers } from "./others.js";
import { betAt, isBarred, link, room, roomEvents, whyNotBet } from "./room.js";
import { isShowing, shown, shownNumber } from "./showing.js";
import { progressInWords } from "./tournament/words.js";

const REACTION_MS = 3500;
const TICK_MS = 250;
const LAST_SECONDS = 5;
// The site waits three seconds for shares, and the rest allows for a slow link.
const OVERDUE_MS = 10_000;
const UNSEATINGS = {
  removed: _("The host has removed your seat. You are watching."),
  seeds_retired: _("The site has reset its shuffles. Sit down again to play."),
};

/** @type {Map<number, string>} Reactions wait here during a deal, since they would give its result away. */
const heldReactions = new Map();
/** @type {Map<number, HTMLElement>} */
const bubbles = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let ticking;
let warnedOfRound = -1;

/** @type {(seat: import("./messages.js").Seat) => HTMLElement} */
export const dotOf = ({ seat }) =>
  make("span", { class: "seat-dot", "data-seat": String(seat), "aria-hidden": "true" }, String(seat));

/** @param {number} number A seat in a room that is playing a tournament. */
function chipsInWords(number) {
  const cents = room.tournament?.standings.find(({ seat }) => seat === number)?.chips_cents;
  if (cents === undefined) return pgettext("a seat’s state", "Watching");
  return cents ? formatCoins(cents).replace(/\.00$/, "") : pgettext("no chips left", "Out");
}

/**
 * Return a seat's status line: its stake in the open round, or until then its result in the last.
 * @param {import("./messages.js").Seat} seat
 * @returns {[kind: string, text: string]}
 */
function statusOf({ seat, name, away }) {
  const stakeCents = totalOf(stakesOf(betAt(seat)));
  if (stakeCents) return ["stake", formatCoins(stakeCents)];
  if (away) return ["idle", pgettext("a seat’s state", "Away")];
  if (room.round.tournament) return ["idle", chipsInWords(seat)];
  if (room.round.state === "betting" && !room.round.roster.some((entry) => entry.seat === seat))
    return ["idle", _("Next round")];
  const { names, round } = shown?.ending ?? {};
  const last = names?.[seat] === name && round?.bets.find((bet) => bet.seat === seat && bet.wagers.length);
  if (!last || betAt(seat)) return ["idle", _("No chips")];
  if (last.dropped) return ["idle", _("Not played")];
  return [netOf(last) > 0 ? "win" : "result", signed(netOf(last))];
}

/** @param {import("./messages.js").Seat} seat */
function tileOf(seat) {
  const [kind, text] = statusOf(seat);
  const bet = betAt(seat.seat);
  const tile = make(
    "li",
    { class: "seat", "data-seat": String(seat.seat), title: bet?.wagers.length ? inWords(stakesOf(bet)) : seat.name },
    dotOf(seat),
    make("bdi", { translate: "no" }, seat.name),
    make("small", { class: kind }, text),
    bet?.ready
      ? make("i", { class: "is-ready", role: "img", "aria-label": pgettext("a seat’s state", "Ready") }, "✓")
      : "",
    bubbles.get(seat.seat) ?? "",
  );
  tile.toggleAttribute("data-away", seat.away);
  if (seat.seat === room.my_seat) tile.ariaCurrent = "true";
  return tile;
}

function drawSeats() {
  one("#seats").replaceChildren(...room.seats.map(tileOf));
  drawOthers();
}

const overdueMs = () => Date.now() - (link.deadline ?? Infinity);

function stateInWords() {
  if (isOver) return ""; // The notice says why.
  if (room.closed) return _("This room has been closed.");
  if (isShowing && room.pace.showing) return _("Watch the screen.");
  if (isShowing) return link.deadline === undefined ? _("No more bets.") : _("The next round has begun.");
  if (overdueMs() > OVERDUE_MS) return _("The clock has run out, and no cards have come from the site.");
  if (room.my_seat === null) return Object(UNSEATINGS)[room.my_unseating ?? ""] ?? _("You are watching.");
  if (whyNotBet()) return whyNotBet();
  if (room.tournament?.state === "playing" && (room.round.tournament?.secret || room.tournament.ended_early))
    return progressInWords(room.tournament);
  if (betAt(room.my_seat)?.ready) return _("You sit this round out, unless you bet before anyone else does.");
  if (room.round.state === "betting") return _("Bet, then press Ready. After that your bet cannot change.");
  return room.seats.length > 1 || room.round.tournament
    ? _("The first chip starts the clock.")
    : _("Press Room to invite friends, or place a chip to begin.");
}

function drawState() {
  const text = stateInWords();
  if (one("#room-state").textContent !== text) one("#room-state").textContent = text;
}

/** The clock is drawn even during a deal, since the next round does not wait for this browser. */
function drawClock() {
  clearTimeout(ticking);
  const [clock, { deadline }] = [one("#clock"), link];
  // While a screen shows the last round, the deadline is further off than a whole clock.
  const seconds = Math.min(Math.max(((deadline ?? Infinity) - Date.now()) / 1000, 0), room.betting_seconds);
  clock.dataset.state = deadline === undefined ? "waiting" : seconds <= LAST_SECONDS ? "ending" : "betting";
  clock.style.setProperty("--left", String(seconds / room.betting_seconds));
  one("b", clock).textContent = room.closed || isOver ? "–" : String(Math.ceil(seconds));
  if (clock.dataset.state === "ending" && warnedOfRound !== room.round.number && !whyNotBet()) {
    warnedOfRound = room.round.number;
    announce(_("Betting is about to close."));
  }
  drawState();
  if (deadline !== undefined) ticking = setTimeout(drawClock, TICK_MS);
}

function showReactions() {
  if (isShowing || shownNumber() < link.lastDealt) return;
  for (const [seat, reaction] of heldReactions) {
    const words = document.querySelector(`[data-reaction="${CSS.escape(reaction)}"]`)?.textContent ?? "";
    const bubble = make("span", { class: "bubble" }, words);
    bubbles.get(seat)?.remove();
    bubbles.set(seat, bubble);
    document.querySelector(`.seat[data-seat="${seat}"]`)?.append(bubble);
    announce(`${room.seats.find((each) => each.seat === seat)?.name}: ${words}`);
    setTimeout(() => {
      bubble.remove();
      if (bubbles.get(seat) === bubble) bubbles.delete(seat);
    }, REACTION_MS);
  }
  heldReactions.clear();
}

roomEvents.addEventListener("news", drawClock);
roomEvents.addEventListener("turn", drawState);
roomEvents.addEventListener("shown", () => {
  drawSeats();
  drawState();
  showReactions();
});
socketEvents.addEventListener("reaction", (event) => {
  const heard = !isBarred && link.read(readReaction, /** @type {CustomEvent} */ (event).detail);
  if (heard) heldReactions.set(heard.seat, heard.reaction);
  showReactions();
});
drawClock();
