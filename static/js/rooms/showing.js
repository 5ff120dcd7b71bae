/** Shows each dealt round at a screen's pace or at this browser's own. Nothing tells its result before its verdict. */

import { formatCoins } from "../amounts.js";
import { all, one } from "../dom.js";
import { feltEvents, inWords, layout, lockBets, reopenBets, sideOf } from "../felt/betting.js";
import { settleChips } from "../felt/chips.js";
import { backedSide } from "../felt/layout.js";
import { notify } from "../felt/notice.js";
import { balanceCents, page } from "../felt/page.js";
import { checkUpdatesWith, showUpdate } from "../felt/player-state.js";
import "../felt/roads/place.js";
import { socketEvents } from "../felt/socket.js";
import { loadSqueeze } from "../felt/squeeze/load.js";
import { allowSkipping, beatsIn, playBeats, swapIn, sweepStage } from "../felt/stage/dealer.js";
import { Pace } from "../felt/stage/pace.js";
import { preferences } from "../preferences.js";
import { insist, readUpdate } from "../proof/witness/fragments.js";
import { coinsNetOf, stakesOf } from "./bets.js";
import { readSyncAnswer } from "./messages.js";
import { cues, followScreen } from "./pace/phone.js";
import { drawShoeIfUndealt } from "./pieces.js";
import { drawBalanceNote, drawOwnRounds, prove } from "./proof.js";
import { addBeads } from "./roads.js";
import { balance, isBarred, link, roomEvents, witness } from "./room.js";
import { whyDropped } from "./wording.js";

const READING_MS = 2000;
const BARRED_CHECK_MS = 5000;
const SYNC_GAP_MS = 250;

export const showing = {
  /** The last round whose verdict this page has shown. */
  dealt: link.lastDealt < 0 ? undefined : witness.open(link.lastDealt, link.pushed?.raw),
  isBusy: false,
};
/** The roads are whole up to this round. */
let beadsThrough = shownNumber();
let isBehind = false;
let isSyncing = false;
let hasSynced = false;
let isNewSocket = false;
let isBalanceNoteDue = false;
/** Rounds are judged one after another, so that none is asked for twice. */
let judging = Promise.resolve();

export function shownNumber() {
  return showing.dealt?.number ?? -1;
}

/** @param {import("../felt/roads/beads.js").Bead[]} beads */
const addToRoads = (beads) => addBeads(beads, `${location.pathname}/rounds`);

/** @param {() => Promise<void>} [first] What to judge before any rounds that were missed. */
function judgeInTurn(first) {
  const number = shownNumber();
  judging = judging
    .then(async () => {
      await first?.();
      await witness.judgeMissed(number);
      drawOwnRounds();
    })
    .catch(reportError);
}

/** @type {typeof followScreen} */
async function playAlone({ beats }) {
  const pace = new Pace(preferences.speed);
  const side = preferences.squeeze && beats.length ? backedSide(layout.stakes, sideOf) : undefined;
  const stopSkipping = allowSkipping(one(".felt"), pace, { byTap: !side });
  try {
    const [squeeze] = await Promise.all([side ? loadSqueeze() : undefined, sweepStage(pace)]);
    if (side && squeeze) await squeeze.playSqueezed(beats, pace, side, inWords(layout.stakes));
    else await playBeats(beats, pace);
    return { pace, restMs: squeeze?.REST_MS ?? 0 };
  } finally {
    stopSkipping();
  }
}

/**
 * @param {import("./witness.js").Dealt} dealt
 * @returns {Promise<number>} How long the spots should rest afterwards.
 */
async function play(dealt) {
  layout.adopt(dealt.ownBet?.dropped ? {} : stakesOf(dealt.ownBet));
  lockBets();
  for (const paid of all(".paid")) paid.replaceChildren();
  const { pace, restMs } = await (cues.isOn(dealt.number) ? followScreen(dealt) : playAlone(dealt));
  settleChips(pace);
  if (layout.totalCents) layout.settle();
  return restMs;
}

/**
 * Move the balance by a round's net, if its verdict did not bring the balance.
 * @param {number} netCents
 */
function addToBalance(netCents) {
  const cents = Math.max(balanceCents() + netCents, 0);
  one("#balance").dataset.balanceCents = String(cents);
  one("#balance b").textContent = formatCoins(cents);
}

/** Show the newest dealt round, if it is new. Any that came and went meanwhile are judged unseen. */
async function advance() {
  if (showing.isBusy) return;
  showing.isBusy = true;
  let restMs;
  try {
    while (shownNumber() < link.lastDealt) {
      lockBets();
      restMs ??= 0;
      const next = await witness.obtain(link.lastDealt);
      if (!next) return; // The next push tries again.
      if (next.number === beadsThrough + 1) beadsThrough++;
      if (beadsThrough < next.number || next.number !== link.pushed?.number) noteChange();
      const [beforeCents, netCents] = [balanceCents(), coinsNetOf(next.ending?.round, next.ownBet)];
      restMs = await play(next);
      if (netCents && next.felt?.balanceCents === null) addToBalance(netCents);
      drawShoeIfUndealt(next);
      showing.dealt = next;
      addToRoads(next.ending?.bead ? [next.ending.bead] : []);
      if (next.ownBet?.dropped) notify(whyDropped(next.ownBet.dropped, Boolean(next.ending?.round.tournament)));
      isBalanceNoteDue ||= balanceCents() - beforeCents !== netCents;
      const proving = prove(next, balanceCents() - beforeCents);
      judgeInTurn(() => proving);
      // A player who has fallen behind gets time to read their own verdict before the next round sweeps it away.
      const hasOwnVerdict = next.ownBet?.wagers.length && !next.ownBet.dropped;
      if (hasOwnVerdict && shownNumber() < link.lastDealt) await new Pace("normal").wait(READING_MS);
    }
  } finally {
    showing.isBusy = false;
  }
  if (restMs !== undefined) reopenBets(restMs);
  roomEvents.dispatchEvent(new Event("shown"));
  void accountForBalance();
  void catchUp();
}

/** Once every round is shown and judged, report any change of balance that they do not explain. */
async function accountForBalance() {
  const judged = judging;
  await judged;
  if (judged !== judging) return accountForBalance();
  if (!isBalanceNoteDue || showing.isBusy) return;
  isBalanceNoteDue = false;
  drawBalanceNote();
}

/** Fetch the balance and any missed beads. An answer that is ahead of the felt, or behind it, is dropped. */
async function catchUp() {
  if (!isBehind || isSyncing || showing.isBusy) return;
  [isBehind, isSyncing] = [false, true];
  const balanceCame = balance.askAfresh();
  const reply = await link.ask({ type: "sync", after: beadsThrough }, readSyncAnswer);
  const isUsable = reply.type === "update" && (isBarred || (!showing.isBusy && reply.lastDealt === shownNumber()));
  if (isUsable) showUpdate({ beats: beatsIn(reply.html), complaint: "" });
  if (isUsable && !isBarred) {
    beadsThrough = reply.lastDealt;
    addToRoads(reply.beads);
    balanceCame();
    // The page's first balance may predate the last round's payout, so count from this one instead.
    if (!hasSynced && reply.lastDealt === balance.startsAfterRound) restartBalance();
    hasSynced = true;
    judgeInTurn(() => witness.judgeLastOwn(reply.lastOwnRound));
    isBalanceNoteDue = true;
    void accountForBalance();
  }
  isBehind ||= !isUsable;
  if (!isUsable) await new Promise((resolve) => setTimeout(resolve, SYNC_GAP_MS));
  isSyncing = false;
  // After any other answer there is no need to retry, because the next push or reconnection will.
  if (reply.type === "update" && reply.lastDealt <= shownNumber()) void catchUp();
}

/** @param {HTMLTemplateElement[]} beats In a room only a judged round may move the shoe. */
function readRoomUpdate(beats) {
  insist(!beats[0]?.dataset.shoe, "An update", "silent about the shoe");
  return readUpdate(beats);
}

function restartBalance() {
  balance.restart({ cents: balanceCents(), afterRound: shownNumber() });
}

function noteChange() {
  isBehind = true;
  balance.expectChange();
  void catchUp();
}

checkUpdatesWith((beats) => link.read(readRoomUpdate, beats) !== undefined);
addToRoads([]);
drawOwnRounds();
if (showing.dealt) {
  // The round that the page opens on is drawn again from the beats that are judged.
  showing.dealt.beats.forEach(swapIn);
  judging = prove(showing.dealt);
}
roomEvents.addEventListener("news", () => {
  // Judge missed rounds only after a new socket's first push, which says whether the site was restored meanwhile.
  if (isNewSocket) judgeInTurn();
  isNewSocket = false;
  void advance();
});
socketEvents.addEventListener("changed", noteChange);
socketEvents.addEventListener("open", () => {
  isNewSocket = true;
  noteChange();
});
feltEvents.addEventListener("top-up", restartBalance);
// No push comes when a break runs out, so poll.
if (isBarred && page.owner) setInterval(noteChange, BARRED_CHECK_MS);
