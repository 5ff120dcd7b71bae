/** Draws the other people: their seats, their chips on the spots, and their reactions. */

import { formatCoins, signed } from "../amounts.js";
import { make, one } from "../dom.js";
import { inWords } from "../felt/betting.js";
import { totalOf } from "../felt/layout.js";
import { socketEvents } from "../felt/socket.js";
import { announce } from "../felt/stage/announcer.js";
import { _, pgettext } from "../words.js";
import { netOf, stakesOf } from "./bets.js";
import { readReaction } from "./messages.js";
import { drawOthers } from "./others.js";
import { bubbleOf } from "./pieces.js";
import { betAt, isBarred, link, roomEvents } from "./room.js";
import { showing, shownNumber } from "./showing.js";
import { briefly } from "./wording.js";

const REACTION_MS = 3500;

/** @type {Map<number, string>} Reactions wait here during a deal, since they would give its result away. */
const heldReactions = new Map();
/** @type {Map<number, HTMLElement>} */
const bubbles = new Map();

/** @type {(seat: import("./messages.js").Seat) => HTMLElement} */
export const dotOf = ({ seat }) =>
  make("span", { class: "seat-dot", "data-seat": String(seat), "aria-hidden": "true" }, String(seat));

/** @param {number} number A seat in a room that is playing a tournament. */
function chipsInWords(number) {
  const cents = link.room.tournament?.standings.find(({ seat }) => seat === number)?.chips_cents;
  if (cents === undefined) return pgettext("a seat’s state", "Watching");
  return cents ? briefly(formatCoins(cents)) : pgettext("no chips left", "Out");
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
  if (link.room.round.tournament) return ["idle", chipsInWords(seat)];
  if (link.room.round.state === "betting" && !link.room.round.roster.some((entry) => entry.seat === seat))
    return ["idle", _("Next round")];
  const { names, round } = showing.dealt?.ending ?? {};
  const last = names?.[seat] === name && round?.bets.find((bet) => bet.seat === seat && bet.wagers.length);
  if (!last || betAt(seat)) return ["idle", _("No bet")];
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
  if (seat.seat === link.room.my_seat) tile.ariaCurrent = "true";
  return tile;
}

function drawSeats() {
  one("#seats").replaceChildren(...link.room.seats.map(tileOf));
  drawOthers();
}

function showReactions() {
  if (showing.isBusy || shownNumber() < link.lastDealt) return;
  for (const [seat, reaction] of heldReactions) {
    const bubble = bubbleOf(reaction);
    bubbles.get(seat)?.remove();
    bubbles.set(seat, bubble);
    document.querySelector(`.seat[data-seat="${seat}"]`)?.append(bubble);
    announce(`${link.room.seats.find((each) => each.seat === seat)?.name}: ${bubble.textContent}`);
    setTimeout(() => {
      bubble.remove();
      if (bubbles.get(seat) === bubble) bubbles.delete(seat);
    }, REACTION_MS);
  }
  heldReactions.clear();
}

roomEvents.addEventListener("shown", () => {
  drawSeats();
  showReactions();
});
socketEvents.addEventListener("reaction", (event) => {
  const heard = !isBarred && link.read(readReaction, /** @type {CustomEvent} */ (event).detail);
  if (heard) heldReactions.set(heard.seat, heard.reaction);
  showReactions();
});
