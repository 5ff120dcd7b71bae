/** Keeps the chips on this felt and the seat's wagers on the server in step, and works the Ready button. */

import { formatCoins } from "../amounts.js";
import { all, one, setAvailable } from "../dom.js";
import { feltEvents, guard, isLocked, isResting, layout, redraw } from "../felt/betting.js";
import { notify, retract, waitInSight } from "../felt/notice.js";
import { _ } from "../words.js";
import { playedFor, sameEntries, stakesOf } from "./bets.js";
import { isNoteOfPlay } from "./notes.js";
import { betAt, isTimeUp, link, roomEvents, seat, whyNotBet, whyNotPlaying } from "./room.js";

const TOO_LATE = _("Your last change came too late for that round.");

const button = one("#deal");
/** @type {import("./seat.js").Wagers | undefined} */
let unsent;
let unanswered = 0;
let isReady = false;
let lastWhyNot = whyNotBet();
/** The room's version after this page's last wagers. An older push does not hold them yet. */
let takenAt = 0;

/** Before the clock starts, a Ready with no chips can be taken back. Otherwise a lone player would wait for ever. */
const isReadyForGood = () => isReady && (link.room.round.state === "betting" || layout.totalCents > 0);

const whyNotChange = () => whyNotBet() || (isReadyForGood() ? _("Your wagers are final. Waiting for the others.") : "");

/** Wagers name their round and what it is played for, so that the site can refuse any that come too late. */
const openRound = () => ({ round: link.room.round.number, tournament: playedFor(link.room.round) });

/** @param {boolean} ready */
function place(ready) {
  isReady = ready;
  unsent = { ...openRound(), stakes: layout.stakes, ready };
  if (!unanswered) void sendAtOnce();
}

/** Say that the wagers which the site holds are final, for a player who has left the page. */
export function getReady() {
  const stakes = stakesOf(betAt(link.room.my_seat));
  if (!whyNotPlaying()) void seat.sendWagers({ ...openRound(), stakes, ready: true });
}

/** Send the newest wagers. Callers normally wait for the last answer first, but a page being hidden cannot. */
export async function sendAtOnce() {
  const wagers = unsent;
  if (!wagers) return;
  unsent = undefined;
  unanswered++;
  const reply = await waitInSight(seat.sendWagers(wagers));
  unanswered--;
  if (reply.type === "lost") {
    unsent ??= wagers;
    return;
  }
  if (reply.type === "done") takenAt = reply.version ?? 0;
  else notify(reply.type === "refused" && reply.code !== "round_over" ? reply.detail : TOO_LATE);
  if (unsent && !unanswered) return sendAtOnce();
  roomEvents.dispatchEvent(new Event("turn"));
}

/** Show the wagers that the server holds, as after a refusal, a reload or a change in another tab. */
function followServer() {
  if (isLocked() || unanswered || unsent || link.room.version < takenAt) return;
  const bet = betAt(link.room.my_seat);
  isReady = seat.isReady || (seat.isFinal && Boolean(bet?.ready));
  // Never put forged wagers on the felt, or pressing Ready would send them as the player's own.
  if (!sameEntries(layout.stakes, stakesOf(bet)) && !seat.isForged) {
    layout.adopt(stakesOf(bet));
    for (const paid of all(".paid")) paid.replaceChildren();
  }
  redraw();
}

const mayPress = () => !whyNotPlaying() && !isTimeUp() && !isReadyForGood();

function drawButton() {
  const isFinal = !isLocked() && !whyNotPlaying() && Boolean(whyNotChange());
  setAvailable(button, !isLocked() && !isResting() && mayPress());
  button.ariaPressed = String(isReady);
  one("#game").classList.toggle("is-final", isFinal);
  const amount = layout.totalCents ? formatCoins(layout.totalCents) : _("no bet");
  // Translators: Small print on the Ready button, once the wagers can no longer be changed.
  one("#deal-detail").textContent = isFinal ? _("final · %(amount)s", { amount }) : amount;
}

guard.whyNot = whyNotChange;
feltEvents.addEventListener("edit", () => place(false));
feltEvents.addEventListener("change", drawButton);
roomEvents.addEventListener("news", () => {
  if (unsent && unsent.round < link.room.round.number) {
    unsent = undefined;
    notify(_("Your last change may have come too late for that round."));
  }
  if (!unanswered) void sendAtOnce();
});
for (const type of ["shown", "turn"]) roomEvents.addEventListener(type, followServer);
roomEvents.addEventListener("turn", drawButton);
roomEvents.addEventListener("shown", () => {
  if (lastWhyNot !== whyNotBet()) retract(lastWhyNot);
  lastWhyNot = whyNotBet();
});
// Another tab's note can arrive after the push that holds its wagers.
window.addEventListener("storage", (event) => isNoteOfPlay(event) && roomEvents.dispatchEvent(new Event("turn")));
button.addEventListener("click", (event) => {
  // The second click of a double click would take back a Ready that is not yet final.
  if (isLocked() || event.detail > 1 || (isResting() && event.detail)) return;
  if (!mayPress()) return notify(whyNotChange());
  notify();
  place(!isReady);
  drawButton();
});
button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
