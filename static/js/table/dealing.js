/** The Deal button: one request, its beats, and what follows the verdict. */

import { formatCoins } from "../amounts.js";
import { one, setAvailable } from "../dom.js";
import { preferences } from "../preferences.js";
import { newClientSeed, randomHex } from "../random.js";
import { playBeats, skipOnTap, swapIn, sweepStage } from "../stage/dealer.js";
import { Pace } from "../stage/pace.js";
import { load, save } from "../storage.js";
import { edit, feltEvents, layout, lockBets, redraw } from "./betting.js";
import { settleChips } from "./chips.js";
import { backedSide, totalOf } from "./layout.js";
import { notify, page } from "./page.js";
import { scoreboard } from "./scoreboard.js";
import { peel } from "./squeeze.js";
import { post, postUntilAnswered } from "./wire.js";

/** @typedef {{key: string, commitment: string, stakes: import("./layout.js").Stakes, sentAt: number}} Attempt */

// A click this soon after the last is the rest of a double click, or a tap that was meant to skip.
const DOUBLE_CLICK_MS = 500;
const AFTER_VERDICT_MS = 200;
// Later than this, a reloaded page must not place a deal that may never have reached the server.
const RESUME_WITHIN_MS = 60_000;
const UNANSWERED_KEY = `ganbate.unanswered.${page.table}.${page.owner}`;

const button = /** @type {HTMLButtonElement} */ (one("#deal"));
let dealing = false;
let resting = false;
/** @type {Attempt | undefined} Sent, with no telling whether it settled. */
let unanswered;

function drawButton() {
  const cents = totalOf(layout.inPlay);
  setAvailable(button, !dealing && !resting && cents > 0);
  one("#deal-detail").textContent = cents ? `${layout.untouched ? "again · " : ""}${formatCoins(cents)}` : "no chips";
}

/**
 * @param {import("./wire.js").Answer} answer Anything but a deal.
 */
function showUpdate(answer) {
  if (answer.beats.length) answer.beats.forEach(swapIn);
  else notify(answer.complaint);
  redraw();
}

export async function deal() {
  if (dealing || button.disabled) return;
  if (totalOf(layout.inPlay) < page.minTotalCents) {
    return notify(`Put at least ${formatCoins(page.minTotalCents)} Coin on the felt.`);
  }
  if (layout.untouched && !edit(() => layout.rebet())) return;
  const commitment = one("[name=server_seed_hash]").getAttribute("value") ?? "";
  const { stakes } = layout;
  const isRepeat = unanswered?.stakes === stakes && unanswered.commitment === commitment;
  const key = unanswered && isRepeat ? unanswered.key : randomHex(16);
  await play({ key, commitment, stakes, sentAt: Date.now() }, new Pace(preferences.speed));
}

/**
 * @param {Attempt} attempt
 * @param {Pace} pace
 */
async function play(attempt, pace) {
  dealing = resting = true;
  const startedAt = performance.now();
  notify();
  lockBets(true);
  scoreboard.hold();
  const stopSkipping = skipOnTap(one("#game"), pace);
  try {
    const [answer] = await Promise.all([send(attempt), sweepStage(pace)]);
    const bead = answer.beats.at(-1)?.dataset.bead;
    if (!bead) return showUpdate(answer);
    const side = preferences.squeeze ? backedSide(attempt.stakes) : undefined;
    await playBeats(answer.beats, pace, side ? { side, peel } : undefined);
    scoreboard.add(JSON.parse(bead));
    settleChips(pace);
    layout.settle();
  } finally {
    stopSkipping();
    scoreboard.release();
    dealing = false;
    lockBets(false);
    restFor(Math.max(AFTER_VERDICT_MS, startedAt + DOUBLE_CLICK_MS - performance.now()));
  }
}

/**
 * @param {Attempt} attempt
 * @returns {Promise<import("./wire.js").Answer>}
 */
async function send(attempt) {
  unanswered = attempt;
  save(UNANSWERED_KEY, attempt, "sessionStorage");
  const stakes = Object.entries(attempt.stakes).map(([spot, cents]) => [spot, formatCoins(cents).replaceAll(",", "")]);
  const answer = await postUntilAnswered(
    one("#deal-form").getAttribute("action") ?? "",
    { ...Object.fromEntries(stakes), request_key: attempt.key, server_seed_hash: attempt.commitment },
    "The connection dropped. Trying again: this deal cannot be played twice.",
  );
  if (answer.beats.length) unanswered = undefined;
  save(UNANSWERED_KEY, undefined, "sessionStorage");
  return answer;
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let restTimer;

/** @param {number} ms */
function restFor(ms) {
  clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    resting = false;
    drawButton();
  }, ms);
}

/** The server chose the first client seed, so it is swapped for one of the browser's before any deal. */
async function chooseFirstSeed() {
  const values = {
    client_seed: newClientSeed(),
    next_server_seed_hash: one("[data-next-commitment]").textContent,
  };
  showUpdate(await postUntilAnswered(page.urls.firstSeed, values, "The connection dropped. Trying again."));
}

/** After a reload, ask again about a deal whose answer never came. */
async function resume() {
  const attempt = /** @type {Attempt} */ (Object(load(UNANSWERED_KEY, "sessionStorage")));
  if (!(Date.now() - attempt.sentAt < RESUME_WITHIN_MS) || !attempt.stakes) return;
  layout.stakes = attempt.stakes;
  layout.untouched = false;
  const pace = new Pace("instant");
  pace.skip();
  await play(attempt, pace);
}

export async function openTable() {
  feltEvents.addEventListener("change", drawButton);
  redraw();
  if (!page.owner) return;
  if (document.querySelector("[data-server-chose]")) await chooseFirstSeed();
  button.disabled = document.querySelector("[data-server-chose]") !== null;
  await resume();
}

button.addEventListener("click", (event) => {
  const byPointer = event.detail > 0;
  if (!(resting && byPointer)) void deal();
});
button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

one("#purse").addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  // Its answer holds the balance, which would give a deal under way away.
  if (dealing || form.ariaBusy) return;
  form.ariaBusy = "true";
  notify();
  showUpdate(await post(form.action, {}));
  form.ariaBusy = null;
});
