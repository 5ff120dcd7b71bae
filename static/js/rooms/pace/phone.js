/** A player's page while a screen sets the pace: the mat that it squeezes on or watches, and the host's switch. */

import { one } from "../../dom.js";
import { inWords, layout } from "../../felt/betting.js";
import { notify, retract } from "../../felt/notice.js";
import { lendMat, openMat, REST_MS } from "../../felt/squeeze/squeeze.js";
import { preferences } from "../../preferences.js";
import { _ } from "../../words.js";
import { move } from "../moves.js";
import { link, roomEvents } from "../room.js";
import { listenForCues } from "./listen.js";
import { CatchingUp, playTogether } from "./together.js";

const UNFOLLOWED = _("A screen has opened. To have it set the pace, press Room and turn on “Follow the screen”.");

export const cues = listenForCues(link);
const follows = /** @type {HTMLInputElement} */ (one("#follow-screen"));
let hadScreen = false;
let unanswered = 0;

/**
 * Show a round, each beat just after the screen does.
 * @param {import("../witness.js").Dealt} dealt
 * @returns {Promise<{pace: import("../../felt/stage/pace.js").Pace, restMs: number}>} The spots should rest that long.
 */
export async function followScreen(dealt) {
  /** @type {{isOwn: boolean, close: () => void} | undefined} */
  let opened;
  let restMs = 0;
  /** @type {import("./watched-squeeze.js").Mat} */
  const mat = {
    open(ownHand) {
      if (opened?.isOwn === Boolean(ownHand)) return;
      mat.close();
      opened = { isOwn: Boolean(ownHand), close: ownHand ? openMat(ownHand, inWords(layout.stakes)) : lendMat() };
      if (ownHand) restMs = REST_MS;
    },
    close() {
      opened?.close();
      opened = undefined;
    },
  };
  const pace = new CatchingUp(preferences.speed);
  await playTogether(dealt, pace, { link, cues, leads: false, mat });
  return { pace, restMs };
}

function drawSwitch() {
  const { has_screen: hasScreen, follows_screen: isFollowed } = link.room.pace;
  one("#screen-offer").hidden = link.room.closed;
  one("#screen-switch").hidden = !link.room.i_am_host;
  if (!unanswered) follows.checked = isFollowed;
  if (isFollowed || !hasScreen) retract(UNFOLLOWED);
  else if (link.room.i_am_host && !hadScreen) notify(UNFOLLOWED);
  hadScreen = hasScreen;
}

follows.addEventListener("change", async () => {
  unanswered++;
  const refusal = await move({ type: "follow-screen", follows: follows.checked });
  unanswered--;
  one("#room-error").textContent = refusal;
  if (refusal) drawSwitch();
});
roomEvents.addEventListener("news", drawSwitch);
drawSwitch();
