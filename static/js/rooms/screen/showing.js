/** Shows each dealt round on the screen, and tells the site when it has. */

import { all, one } from "../../dom.js";
import { swapIn } from "../../felt/stage/dealer.js";
import { readDone, readRoadsAnswer } from "../messages.js";
import { CatchingUp, playTogether } from "../pace/together.js";
import { drawShoeIfUndealt } from "../pieces.js";
import { addBeads } from "../roads.js";
import { clearProof, prove } from "./proof.js";
import { cues, isLeader, link, screenEvents, witness } from "./room.js";

// Large cards look right when they move a little more slowly.
const TIME_SCALE = 1.25;

export const showing = {
  /** @type {import("../witness.js").Dealt | undefined} The round on the felt, from the start of its showing. */
  dealt: undefined,
  isBusy: false,
};
/** The roads are whole up to this round. */
let beadsThrough = link.lastDealt;

const squeeze = one("#squeeze");
const mat = {
  open: () => void Object.assign(squeeze, { hidden: false, inert: true }),
  close: () => void Object.assign(squeeze, { hidden: true }),
};
const numberOnFelt = () => showing.dealt?.number ?? -1;

/** @param {import("../witness.js").Dealt} dealt */
function putOnFelt(dealt) {
  // The verdict's link to its proof is of no use on a television.
  for (const anchor of dealt.beats.flatMap((beat) => all("a", beat.content))) anchor.remove();
  showing.dealt = dealt;
}

/** @param {import("../witness.js").Dealt} dealt */
async function show(dealt) {
  const { number, ending } = dealt;
  const isLeading = isLeader() && cues.isOn(number);
  putOnFelt(dealt);
  clearProof();
  screenEvents.dispatchEvent(new Event("dealing"));
  const pace = Object.assign(new CatchingUp("normal"), { scale: TIME_SCALE });
  await playTogether(dealt, pace, { link, cues, leads: isLeading, mat });
  if (isLeading) void link.ask({ type: "shown", round: number }, readDone);
  drawShoeIfUndealt(dealt);
  if (number === beadsThrough + 1) beadsThrough++;
  addBeads(ending?.bead ? [ending.bead] : []);
  void prove(dealt);
  screenEvents.dispatchEvent(new Event("verdict"));
}

/** Show the newest dealt round, if it is new. Any that came and went meanwhile only add their beads. */
async function advance() {
  if (showing.isBusy) return;
  showing.isBusy = true;
  try {
    while (numberOnFelt() < link.lastDealt) {
      const next = await witness.obtain(link.lastDealt);
      if (!next) return; // The next push tries again.
      await show(next);
    }
  } finally {
    showing.isBusy = false;
  }
  screenEvents.dispatchEvent(new Event("shown"));
  if (beadsThrough < numberOnFelt()) void fetchMissedBeads();
}

async function fetchMissedBeads() {
  const reply = await link.ask({ type: "roads" }, readRoadsAnswer);
  if (reply.type !== "roads" || showing.isBusy || reply.lastDealt !== numberOnFelt()) return;
  beadsThrough = reply.lastDealt;
  addBeads(reply.beads);
}

addBeads([]);
if (link.lastDealt >= 0) {
  const last = witness.open(link.lastDealt, link.pushed?.raw);
  putOnFelt(last);
  last.beats.forEach(swapIn);
  void prove(last);
}
link.addEventListener("news", advance);
