/** Plays a round at the screen's pace. The leading screen times the beats, and every other page follows its cues. */

import { one } from "../../dom.js";
import { announce } from "../../felt/stage/announcer.js";
import { dealFaceDown, shoeRitual, showCard, showVerdict, swapIn, sweepStage } from "../../felt/stage/dealer.js";
import { Pace } from "../../felt/stage/pace.js";
import { stepsOf } from "./cues.js";
import { WatchedSqueeze } from "./watched-squeeze.js";

/** A verdict stays on the screen this long, even if somebody has bet on the next round or the tournament is over. */
export const SCREEN_VERDICT_MS = 5000;
/** @type {Record<string, number>} A room full of people needs longer for each beat than one player does. */
const PAUSE_MS = { card: 560, decision: 1150 };

/**
 * @typedef {object} Part A page's part in showing one round.
 * @property {import("../link.js").Link} link
 * @property {import("./cues.js").Cues} cues
 * @property {boolean} leads Whether the page is the leading screen.
 * @property {import("./watched-squeeze.js").Mat} mat
 */

/** A pace that skips its waits while the page lags, as after a sleep. */
export class CatchingUp extends Pace {
  isBehind = () => false;

  get isInstant() {
    return super.isInstant || this.isBehind();
  }
}

/**
 * @param {import("../witness.js").Dealt} dealt
 * @param {CatchingUp} pace
 * @param {Part} part
 */
export async function playTogether(dealt, pace, part) {
  const [{ number, beats }, { link, cues, leads, mat }] = [dealt, part];
  const squeeze = new WatchedSqueeze(dealt, part);
  let index = 0;
  pace.isBehind = () => link.lastDealt > number || cues.stepOf(number) >= stepsOf(index + 1).shown;

  await sweepStage(pace);
  const verdict = beats.at(-1);
  if (!verdict) return;
  if (verdict.dataset.shoe) await shoeRitual.begin?.(verdict, pace);
  try {
    for (const beat of await dealFaceDown(beats, pace, "banker")) {
      const steps = stepsOf(index);
      if (!leads) await cues.reach(number, steps.held);
      const squeezing = squeeze.of(beat, steps);
      if (!squeezing) mat.close();
      if (!squeezing && !leads) await cues.reach(number, steps.shown);

      if (beat === verdict) showVerdict(beats, pace);
      else if (beat.dataset.beat === "card") await showCard(beat, pace, squeezing);
      else swapIn(beat);
      if (leads) cues.give(number, steps.shown);
      if (beat === verdict) return;

      announce(one("#dealer-line").textContent);
      if (leads || !cues.isOn(number)) await pace.wait(PAUSE_MS[String(beat.dataset.beat)]);
      index++;
    }
  } finally {
    mat.close();
  }
}
