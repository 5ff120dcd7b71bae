/** Drives an auto-bet run. The server settles a step only when this page asks for one. */

import { all, one } from "../dom.js";
import { layout, lockBets, redraw, reopenBets } from "../felt/betting.js";
import { settleChips } from "../felt/chips.js";
import { notify, waitInSight } from "../felt/notice.js";
import { page } from "../felt/page.js";
import { showUpdate } from "../felt/player-state.js";
import { openConnection, socketEvents } from "../felt/socket.js";
import { allowSkipping, beatsIn, playBeats, swapIn, sweepStage } from "../felt/stage/dealer.js";
import { Pace } from "../felt/stage/pace.js";
import { preferences } from "../preferences.js";
import { RunWitness } from "../proof/witness/run-witness.js";
import { randomHex } from "../random.js";
import { addBeads } from "../table/scoreboard.js";
import { changeAnnounced, reportLostRun } from "../table/sync.js";
import { witness } from "../table/witness.js";
import { _ } from "../words.js";

const VERDICT_MS = 1700;
// Steps are at least this far apart, which keeps well inside the socket's limit on messages.
const MIN_STEP_MS = 50;
const CONNECTION_LOST = _(
  "The connection dropped, which ends the run. Deals may have been played; the table will show them once it is back.",
);

const stopButton = one("#stop");
/** @type {Pace | undefined} Set while a run is going. */
let pace;
let stopping = false;
/** @type {string | undefined} Set while the server turns this page's sockets away. */
let whyShutOut;

function stopRun() {
  stopping = true;
  pace?.skip();
}

/** @returns {boolean} */
function isInstant() {
  return preferences.speed === "instant";
}

/** @returns {Promise<typeof import("../proof/witness/system-choices.js") | undefined>} */
function loadSystemChoices() {
  return import(one("[data-action=auto]").dataset.systemScript ?? "").catch(() => undefined);
}

/**
 * @param {URLSearchParams} form The sheet's fields.
 * @param {() => void} onStarted
 * @returns {Promise<string | undefined>} Why it did not start, if it did not.
 */
export async function playRun(form, onStarted) {
  const connection = openConnection();
  if (!connection)
    return whyShutOut ?? _("Auto-bet needs the live connection, which is down. Single deals still work.");
  const base = layout.inPlay;
  const runWitness = new RunWitness(witness(), { form, base, maxStakeCents: page.maxStakeCents }, beatsIn);
  // The page makes the token, so that it can ask how its run ended even if Start is never answered.
  const token = randomHex(16);

  /** @param {object} message */
  const askForStep = async (message) => {
    const instant = isInstant();
    const bet = runWitness.placeBet(instant ? page.batchDeals : 1);
    const reply = await waitInSight(connection.ask({ ...message, instant }));
    return runWitness.hear(bet, reply, changeAnnounced(token));
  };
  const askToStop = async () => runWitness.hear(undefined, await waitInSight(connection.ask({ type: "stop" })), false);

  stopping = false;
  lockBets();
  try {
    if (form.get("mode") === "system") {
      runWitness.readSystem = (await waitInSight(loadSystemChoices()))?.readSystem;
      if (!runWitness.readSystem) return _("Auto-bet could not be loaded. Reload the page.");
    }
    let reply = await askForStep({ type: "start", form: String(form), token });
    if (reply.type === "refused") return reply.detail;
    if (reply.type === "lost" && reply.turnedAway) return reply.turnedAway;
    onStarted();
    notify();
    showControls(true);
    while (reply.type === "dealt") {
      await Promise.all([showStep(reply), new Promise((resolve) => setTimeout(resolve, MIN_STEP_MS))]);
      layout.lastStakes = base;
      await untilWatched();
      reply = await (stopping ? askToStop() : askForStep({ type: "next" }));
    }
    if (reply.type === "unreadable") {
      await askToStop();
      notify(_("The table’s answer cannot be trusted, so it is not shown."));
    } else {
      if (reply.type === "lost") reportLostRun(token);
      showUpdate({ beats: beatsIn(reply.html ?? ""), complaint: reply.detail ?? CONNECTION_LOST });
    }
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
  one("#run-progress").textContent = _("The first deal…");
  one("#run-progress").hidden = stopButton.hidden = !running;
  // The focus goes to Auto and not to Deal, where a key still held on Stop would play on.
  if (moveFocus) (running ? stopButton : one("[data-action=auto]")).focus({ preventScroll: true });
}

/** Wait until the tab is visible, since nothing plays unwatched. If it stays hidden, the run's claim lapses. */
async function untilWatched() {
  while (document.hidden)
    await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
}

/** @param {import("../proof/witness/run-witness.js").Step} step */
async function showStep({ beats, stakes, beads }) {
  pace = new Pace(preferences.speed);
  if (stopping) pace.skip();
  for (const paid of all(".paid")) paid.replaceChildren();
  layout.stakes = stakes;
  redraw();
  const stopSkipping = allowSkipping(one("#game"), pace);
  await sweepStage(pace);
  // A batch shows its last deal, and neither sounds nor speaks it.
  if (beads.length > 1) beats.forEach(swapIn);
  else await playBeats(beats, pace);
  stopSkipping();
  addBeads(beads);
  settleChips(pace);
  layout.settle();
  redraw();

  pace = new Pace(preferences.speed);
  if (!stopping) await pace.wait(VERDICT_MS);
}

stopButton.addEventListener("click", stopRun);
socketEvents.addEventListener("turned-away", (event) => {
  whyShutOut = /** @type {CustomEvent} */ (event).detail ?? undefined;
});
