/** The Deal button: one request, its beats, and what follows the verdict. */

import { formatCoins } from "../amounts.js";
import { all, one, setAvailable } from "../dom.js";
import {
  edit,
  feltEvents,
  inWords,
  isLocked,
  isResting,
  layout,
  lockBets,
  reopenBets,
  sideOf,
} from "../felt/betting.js";
import { settleChips } from "../felt/chips.js";
import { backedSide, stakeFields, totalOf } from "../felt/layout.js";
import { notify } from "../felt/notice.js";
import { balanceCents, page } from "../felt/page.js";
import { showUpdate } from "../felt/player-state.js";
import { sendUntilAnswered } from "../felt/requests.js";
import { loadSqueeze } from "../felt/squeeze/load.js";
import { allowSkipping, playBeats, sweepStage } from "../felt/stage/dealer.js";
import { Pace } from "../felt/stage/pace.js";
import { preferences } from "../preferences.js";
import { randomHex } from "../random.js";
import { _ } from "../words.js";
import { replaceServersSeed, serverChoseSeed } from "./first-seed.js";
import { addBeads } from "./scoreboard.js";
import { changeAnnounced, markAsOwn } from "./sync.js";
import { witness } from "./witness.js";

export const DOUBLE_CLICK_MS = 500;
const FORBIDDEN = 403;

const button = /** @type {HTMLButtonElement} */ (one("#deal"));
/** @typedef {{key: string, values: Record<string, string>, bet: import("../proof/witness/table-witness.js").Bet}} Request */
/** @type {Request | undefined} A request that was sent, and may or may not have been settled. */
let unanswered;

function drawButton() {
  const inPlay = totalOf(layout.inPlay);
  const cents = layout.untouched && inPlay > balanceCents() ? 0 : inPlay;
  setAvailable(button, !isLocked() && !isResting() && cents > 0);
  const amount = formatCoins(cents);
  // Translators: Small print on the Deal button, when it would repeat the last bet.
  const detail = layout.untouched ? _("again · %(amount)s", { amount }) : amount;
  one("#deal-detail").textContent = cents ? detail : _("no chips");
}

/** @returns {boolean} Whether there is enough to deal on. If not, the player has been told. */
export function hasBaseBet() {
  const enough = totalOf(layout.inPlay) >= page.minTotalCents;
  if (!enough) notify(_("Put at least %(amount)s Coin on the felt.", { amount: formatCoins(page.minTotalCents) }));
  return enough && !button.disabled;
}

async function deal() {
  if (isLocked() || !hasBaseBet()) return;
  if (layout.untouched && !edit(() => layout.rebet())) return;
  let restsUntil = performance.now() + DOUBLE_CLICK_MS;
  const side = preferences.squeeze ? backedSide(layout.stakes, sideOf) : undefined;
  const pace = new Pace(preferences.speed, !side);
  const stopSkipping = allowSkipping(one("#game"), pace, { byTap: !side });
  const request = requestToDeal(layout.stakes);
  notify();
  lockBets();
  try {
    const [answer, squeeze] = await Promise.all([
      sendDeal(request),
      side ? loadSqueeze() : undefined,
      sweepStage(pace),
    ]);
    const bead = witness().hearAnswer(request.bet, answer.beats, changeAnnounced(request.key));
    if (!bead) return showRefusal(answer);
    if (side && squeeze) {
      await squeeze.playSqueezed(answer.beats, pace, side, inWords(layout.stakes));
      restsUntil = performance.now() + squeeze.REST_MS;
    } else await playBeats(answer.beats, pace);
    if (pace.isStepped) restsUntil = performance.now() + DOUBLE_CLICK_MS;
    addBeads([bead]);
    settleChips(pace);
    layout.settle();
  } finally {
    stopSkipping();
    reopenBets(restsUntil - performance.now());
  }
}

/**
 * A deal that the witness rejected is not a valid update either, so it stays hidden.
 * @param {import("../felt/requests.js").Answer} answer
 */
export function showRefusal(answer) {
  if (answer.status !== FORBIDDEN) one("#dealer-line").textContent = _("Place your chips, then deal.");
  showUpdate(answer);
}

/**
 * @param {import("../felt/layout.js").Stakes} stakes
 * @param {Record<string, string>} [fields] What the form sends, if not the stakes.
 * @returns {Request} The unanswered one again if the bet is the same, so that it cannot be played twice.
 */
export function requestToDeal(stakes, fields = stakeFields(stakes)) {
  const values = { ...fields, server_seed_hash: witness().shown.seedPair.commitment };
  if (!unanswered || JSON.stringify(unanswered.values) !== JSON.stringify(values)) {
    const bet = witness().placeBet(stakes, { most: Number(fields.free_hands ?? 1) });
    unanswered = { key: randomHex(16), values, bet };
  }
  return unanswered;
}

/** @type {(request: Request) => Promise<import("../felt/requests.js").Answer>} */
export async function sendDeal({ key, values }) {
  const answer = await sendUntilAnswered(
    one("#deal-form"),
    { ...values, request_key: key },
    _("The connection dropped. Trying again: this deal cannot be played twice."),
  );
  if (answer.beats.length || answer.step) unanswered = undefined;
  if (answer.status === 200) markAsOwn(key);
  return answer;
}

/** The server chooses a client seed for a new player and after a restore. Deal waits until the browser's replaces it. */
export async function enableDealing() {
  const dealers = /** @type {HTMLButtonElement[]} */ (all("#deal, .free button"));
  for (const each of dealers) each.disabled = true;
  await replaceServersSeed();
  for (const each of dealers) each.disabled = false;
}

feltEvents.addEventListener("change", drawButton);
feltEvents.addEventListener("change", () => {
  if (!button.disabled && !isLocked() && serverChoseSeed()) void enableDealing();
});
button.addEventListener("click", (event) => {
  const byPointer = event.detail > 0;
  if (!(isResting() && byPointer)) void deal();
});
button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
