/**
 * How far the leading screen has got with a round. It gives a cue after each step, and every other page waits for that
 * cue before taking the same step. The waiting ends when the screen goes, or at the round's time limit. No DOM.
 */

import { readCue, readDone, readPeel } from "../messages.js";

/**
 * Return the steps of a beat. A card is held and turned only if it is squeezed, and every beat is shown.
 * @param {number} index The beat's place in the order of showing.
 */
export const stepsOf = (index) => ({ held: 3 * index, turned: 3 * index + 1, shown: 3 * index + 2 });

/** Fires "change" whenever an answer from one of its methods may have changed. */
export class Cues extends EventTarget {
  #link;
  #cue = { round: -1, step: -1 };
  /** @type {Map<number, ReturnType<typeof readPeel>>} Each squeezer's latest peel, by seat. */
  #peels = new Map();
  #limit = { round: -1, at: 0 };

  /** @param {import("../link.js").Link} link */
  constructor(link) {
    super();
    this.#link = link;
    link.addEventListener("news", () => this.#hearNews());
    this.#hearNews();
  }

  /** A round's first time limit stands, so that no later push can keep its result from a player. */
  #hearNews() {
    const { lastDealt, room } = this.#link;
    const ms = (room.pace.showing?.seconds_left ?? 0) * 1000;
    if (!ms) this.#limit = { round: lastDealt, at: 0 };
    else if (this.#limit.round !== lastDealt) {
      const limit = { round: lastDealt, at: Date.now() + ms };
      this.#limit = limit;
      setTimeout(() => {
        limit.at = 0;
        this.#changed();
      }, ms);
    }
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {unknown} raw A cue may arrive before the push that tells of its round, so it is kept in any case. */
  hearCue(raw) {
    const cue = this.#link.read(readCue, raw);
    if (cue && (cue.round > this.#cue.round || cue.step > this.stepOf(cue.round))) this.#cue = cue;
    this.#changed();
  }

  /** @param {unknown} raw */
  hearPeel(raw) {
    const peel = this.#link.read(readPeel, raw);
    if (peel) this.#peels.set(peel.seat, peel);
    this.#changed();
  }

  /** @type {(round: number) => number} How much longer the round may be waited for. */
  msLeft(round) {
    return round === this.#limit.round ? Math.max(this.#limit.at - Date.now(), 0) : 0;
  }

  /** @type {(round: number) => boolean} Whether a screen is showing this round now. */
  isOn(round) {
    return this.msLeft(round) > 0;
  }

  /** @type {(round: number) => number} The last step that the screen has taken, or -1. It is past any earlier round. */
  stepOf(round) {
    if (round < this.#cue.round) return Infinity;
    return round === this.#cue.round ? this.#cue.step : -1;
  }

  /** @type {(round: number, step: number, seat: number) => ReturnType<typeof readPeel> | undefined} */
  peelOf(round, step, seat) {
    const peel = this.#peels.get(seat);
    return peel?.round === round && peel.step === step ? peel : undefined;
  }

  /**
   * Wait until something holds, or until no screen is showing the round.
   * @param {number} round
   * @param {() => boolean} holds
   * @returns {Promise<void>}
   */
  async until(round, holds) {
    while (this.isOn(round) && !holds()) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
  }

  /** @type {(round: number, step: number) => Promise<void>} */
  reach(round, step) {
    return this.until(round, () => this.stepOf(round) >= step);
  }

  /** @type {(round: number, step: number) => void} A lost cue is not sent again, because the next one covers it. */
  give(round, step) {
    if (this.isOn(round)) void this.#link.ask({ type: "cue", round, step }, readDone);
  }
}
