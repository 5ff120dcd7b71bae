/** Free hands, which are dealt with no stake: one, several, or the rest of the shoe. */

import { all, one, setAvailable } from "../dom.js";
import { edit, feltEvents, isLocked, isResting, layout, lockBets, reopenBets } from "../felt/betting.js";
import { hint, notify } from "../felt/notice.js";
import { allowSkipping, beatsIn, playBeats, sweepStage } from "../felt/stage/dealer.js";
import { Pace } from "../felt/stage/pace.js";
import { openHand, shoeInPlay } from "../felt/stage/shoe.js";
import { preferences } from "../preferences.js";
import { parseJson } from "../proof/witness/evidence.js";
import { hearFreeHands } from "../proof/witness/steps.js";
import { _ } from "../words.js";
import { DOUBLE_CLICK_MS, requestToDeal, sendDeal, showRefusal } from "./dealing.js";
import { addBeads } from "./scoreboard.js";
import { changeAnnounced } from "./sync.js";
import { witness } from "./witness.js";

const sheet = /** @type {HTMLDialogElement} */ (one("#free-hands-sheet"));
/** The shoe that was in play when the sheet opened. If another tab ends it meanwhile, the server refuses. */
let shoeNumber = 0;

/** @returns {boolean} Whether the felt is now bare. Chips left on it would seem to be staked. */
function takeChipsOff() {
  const hadChips = layout.totalCents > 0;
  if (!edit(() => hadChips && layout.clear())) return false;
  if (hadChips) hint(_("Your chips are not staked. Undo puts them back."));
  return true;
}

/** @param {number} most */
async function dealFree(most) {
  if (!takeChipsOff()) return;
  let restsUntil = performance.now() + DOUBLE_CLICK_MS;
  const pace = new Pace(preferences.speed, true);
  const stopSkipping = allowSkipping(one("#game"), pace);
  const request = requestToDeal({}, { free_hands: String(most), ...(most > 1 && { shoe_number: String(shoeNumber) }) });
  lockBets();
  try {
    const [answer] = await Promise.all([sendDeal(request), sweepStage(pace)]);
    const heard = hear(request, answer);
    if (!heard) {
      return answer.step ? notify(_("The table’s answer cannot be trusted, so it is not shown.")) : showRefusal(answer);
    }
    // Only the last hand is shown, but a shoe that they began is still shuffled and burnt in sight.
    if (heard.beads.length > 1 && heard.firstShoe?.hand === 1) await openHand(heard.firstShoe, pace);
    await playBeats(heard.beats, pace);
    if (pace.isStepped) restsUntil = performance.now() + DOUBLE_CLICK_MS;
    addBeads(heard.beads);
  } finally {
    stopSkipping();
    reopenBets(restsUntil - performance.now());
  }
}

/**
 * @param {ReturnType<typeof requestToDeal>} request
 * @param {import("../felt/requests.js").Answer} answer
 * @returns The hands, if the witness lets them be shown.
 */
function hear({ bet, key }, { beats, step }) {
  if (!step) {
    const bead = witness().hearAnswer(bet, beats, changeAnnounced(key));
    return bead && { beats, beads: [bead], firstShoe: null };
  }
  const reply = witness().strictly(() => parseJson(step));
  const read = hearFreeHands(witness(), bet, { reply, beatsIn, changeAnnounced: changeAnnounced(key) });
  return read && { ...read, firstShoe: read.deals[0].shoe };
}

feltEvents.addEventListener("change", () => {
  for (const button of all(".free button")) setAvailable(button, !isLocked() && !isResting());
});
one("#free-hand").addEventListener("click", (event) => {
  const byPointer = event.detail > 0;
  if (!(isResting() && byPointer)) void dealFree(1);
});
one("#free-hand").addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
);
one("[data-action=free-hands]").addEventListener("click", () => {
  shoeNumber = shoeInPlay().number;
});
// Close the sheet if another tab ends its shoe, because a refused request would leave the next hand in doubt.
document.addEventListener("shoe", () => shoeInPlay().number !== shoeNumber && sheet.close(""));
sheet.addEventListener("close", () => Number(sheet.returnValue) && dealFree(Number(sheet.returnValue)));
