/** Draws what the witness found: the mark on the round, the last result, and the rounds that the player missed. */

import { signed } from "../amounts.js";
import { all, make, one } from "../dom.js";
import { feltEvents, inWords } from "../felt/betting.js";
import { balanceCents, page } from "../felt/page.js";
import { _ } from "../words.js";
import { addToNote, forgetOldNotes } from "./notes.js";
import { isInSight } from "./presence.js";
import { balance, link, roundUrl, witness } from "./room.js";
import { MARKS, roundName, whyDropped } from "./wording.js";

/** @typedef {import("./witness.js").Summary} Summary */

const READING_MS = 4000;

/** The round whose cards are on the felt. */
let onFelt = -1;
/** The same round, if the player saw it end. It is then left out of the list of missed rounds. */
let watched = -1;
let drawnMissed = "";

/**
 * Judge the round whose verdict has just been shown, and mark it.
 * @param {import("./witness.js").Dealt} dealt
 * @param {number} [movedCents] How far its verdict moved the balance. It is unknown for the round that a page opens on.
 */
export async function prove(dealt, movedCents) {
  const badge = dealt.felt && document.querySelector("[data-proof-mark]");
  badge?.querySelector("span")?.replaceChildren(_("Proof"));
  onFelt = dealt.number;
  // Dropped wagers are explained only by a notice, so on a newly opened page their round counts as missed.
  const wasSeen = isInSight() && (movedCents !== undefined || !dealt.ownBet?.dropped);
  watched = wasSeen ? dealt.number : -1;
  const { mark, text, number } = await witness.judge(dealt, { wasSeen, movedCents });
  badge?.setAttribute("data-proof-mark", mark);
  badge?.setAttribute("title", text);
  badge?.querySelector("span")?.replaceChildren(MARKS[mark]);
  if (number === onFelt) {
    const line = one("#proof-line");
    Object.assign(line.dataset, { proof: mark, round: String(number) });
    one("span", line).textContent = text;
    Object.assign(one("a", line), { href: roundUrl(number), hidden: false });
  }
  setTimeout(() => number === watched && markWatchedAsRead(), READING_MS);
  forgetOldNotes();
  drawOwnRounds();
}

/** @type {(summary: Summary) => HTMLElement} */
function resultOf({ netCents, dropped }) {
  if (netCents === null) return make("b", {}, dropped ? _("Not played") : "–");
  return make("b", { class: netCents > 0 ? "win" : netCents ? "loss" : "push" }, signed(netCents));
}

/** @type {(summary: Summary) => HTMLElement} */
function missedRow(summary) {
  const { number, mark, text, stakes, dropped, inChips, url = roundUrl(number) } = summary;
  const why = dropped ? whyDropped(dropped, inChips) : mark === "proved" ? "" : text;
  return make(
    "li",
    { "data-round": String(number) },
    make("span", {}, make("small", {}, roundName(number)), inWords(stakes) || _("No bet")),
    Object.keys(stakes).length ? resultOf(summary) : "",
    make("a", { href: url, target: "_blank", "data-missed-mark": mark, title: text }, MARKS[mark]),
    why && make("p", {}, why),
  );
}

/** @type {(summary: Summary) => boolean} */
const isWatched = ({ number, url }) => number === watched && !url;
const unwatched = () => witness.missed().filter((summary) => !isWatched(summary));
const markWatchedAsRead = () => markAsRead(witness.missed().filter(isWatched));

export function drawOwnRounds() {
  if (witness.lastOwn) {
    // A result in Coins must not stand beside a tournament's chips, nor the reverse, nor one from an earlier tournament.
    const { inChips, number } = witness.lastOwn;
    const isAlike = link.room.round.tournament ? number >= Number(link.room.tournament?.first_round) : !inChips;
    one("#last-result").replaceChildren(isAlike ? resultOf(witness.lastOwn) : make("b", {}, "–"));
  }
  // A round that ended while the page was hidden is seen after all, if it is still on the felt.
  const isOnShow = (/** @type {Summary} */ { number, netCents }) => number === onFelt && netCents !== null;
  if (!document.hidden) markAsRead(unwatched().filter(isOnShow));
  const missed = unwatched();
  one("#missed").hidden = !missed.length && !isTellingMissed();
  if (JSON.stringify(missed) === drawnMissed) return;
  drawnMissed = JSON.stringify(missed);
  one("#missed-rounds").replaceChildren(...missed.map(missedRow));
}

export const isTellingMissed = () => Boolean(one("#missed-hands").textContent);

/** @param {string} text What a tournament did while the player was away. It heads the list of missed rounds. */
export function tellMissed(text) {
  one("#missed-hands").textContent = text;
  drawOwnRounds();
}

/** Say how much of the balance no round on this page explains. Call it only once every missed round is judged. */
export function drawBalanceNote() {
  const cents = page.owner ? balance.unexplained(balanceCents()) : 0;
  const text = _("Your balance has also changed by %(amount)s outside this page.", { amount: signed(cents) });
  Object.assign(one("#balance-note"), { hidden: !cents, textContent: cents ? text : "" });
}

/** @param {{hash: string}[]} rounds */
function markAsRead(rounds) {
  for (const { hash } of rounds) addToNote(hash, { missed: undefined, leftBehind: undefined });
}

function dismissMissed() {
  markWatchedAsRead();
  if (one("#missed").hidden) return;
  if (one("#missed").contains(document.activeElement)) all("[data-spot]")[0].focus({ preventScroll: true });
  markAsRead(witness.missed());
  tellMissed("");
}

one("#missed button").addEventListener("click", dismissMissed);
// The list lies over the cards, so close it when the player bets again.
feltEvents.addEventListener("edit", dismissMissed);
document.addEventListener("visibilitychange", drawOwnRounds);
