/** Drives an auto-bet run. The server settles a step only when this page asks for one. */

import { all, one } from "../dom.js";
import { preferences } from "../preferences.js";
import { allowSkipping, beatsIn, playBeats, swapIn, sweepStage } from "../stage/dealer.js";
import { Pace } from "../stage/pace.js";
import { runStakes } from "../witness/run-stakes.js";
import { shownDeal } from "../witness/sights.js";
import { layout, lockBets, redraw, reopenBets } from "./betting.js";
import { settleChips } from "./chips.js";
import { reportLostRun } from "./live.js";
import { notify, page } from "./page.js";
import { rememberRunBase } from "./run-base.js";
import { scoreboard } from "./scoreboard.js";
import { ask } from "./socket.js";
import { witnessBet } from "./witness.js";

/** @typedef {import("./socket.js").Reply} Reply */

const VERDICT_MS = 1700;
// Keeps well inside the socket's limit on messages.
const MIN_STEP_MS = 50;

const stopButton = one("#stop");
/** @type {Pace | undefined} Set while a run is going. */
let pace;
let stopping = false;

function stopRun() {
  stopping = true;
  pace?.skip();
}

/** @returns {boolean} */
function isInstant() {
  return preferences.speed === "instant";
}

/**
 * @param {URLSearchParams} form The sheet's fields.
 * @param {() => void} onStarted
 * @returns {Promise<string | undefined>} Why it did not start, if it did not.
 */
export async function playRun(form, onStarted) {
  const base = layout.inPlay;
  const asAsked = runStakes(base, form.get("mode") === "preset" ? String(form.get("preset")) : "rules");
  stopping = false;
  lockBets();
  try {
    let reply = await ask({ type: "start", form: String(form), instant: isInstant() });
    if (reply.type === "refused") return reply.detail;
    if (reply.type === "lost") return "Auto-bet needs the live connection, which is down. Single deals still work.";
    onStarted();
    rememberRunBase(base);
    const { token } = reply;
    notify();
    showControls(true);
    while (reply.type === "dealt") {
      await Promise.all([showStep(reply, asAsked), new Promise((resolve) => setTimeout(resolve, MIN_STEP_MS))]);
      layout.lastStakes = base;
      await untilWatched();
      reply = await ask(stopping ? { type: "stop" } : { type: "next", instant: isInstant() });
    }
    if (reply.type === "lost") reportLostRun(token);
    if (reply.html) beatsIn(reply.html).forEach(swapIn);
    else notify(reply.detail ?? "The run ended: the connection was lost.");
    showControls(false);
  } finally {
    pace = undefined;
    reopenBets();
  }
}

/** @param {boolean} running */
function showControls(running) {
  const moveFocus = running || document.activeElement === stopButton;
  one("#game").classList.toggle("running", running);
  one("#run-progress").textContent = "The first deal…";
  one("#run-progress").hidden = stopButton.hidden = !running;
  // Not to Deal, where a key still held on Stop would play on.
  if (moveFocus) (running ? stopButton : one("[data-action=auto]")).focus({ preventScroll: true });
}

/** Nothing plays in a hidden tab. If it stays hidden, the run's claim lapses. */
async function untilWatched() {
  while (document.hidden)
    await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
}

/**
 * @param {Reply} step
 * @param {ReturnType<typeof runStakes>} asAsked
 */
async function showStep({ html = "", stakes = {}, beads = [], unshown = [] }, asAsked) {
  pace = new Pace(preferences.speed);
  if (stopping) pace.skip();
  const beats = beatsIn(html);
  // The page still shows the commitment and nonce that this step was asked for under.
  witnessBet()([...unshown, shownDeal(beats, page.table, stakes)].map(asAsked));
  for (const paid of all(".paid")) paid.replaceChildren();
  layout.stakes = stakes;
  redraw();
  const stopSkipping = allowSkipping(one("#game"), pace);
  await sweepStage(pace);
  // A batch shows its last deal, and neither sounds nor speaks it.
  if (beads.length > 1) beats.forEach(swapIn);
  else await playBeats(beats, pace);
  stopSkipping();
  scoreboard.add(beads);
  settleChips(pace);
  layout.settle();
  redraw();

  pace = new Pace(preferences.speed);
  if (!stopping) await pace.wait(VERDICT_MS);
}

stopButton.addEventListener("click", stopRun);
