/** Adds up the time that a learner spends looking at questions. No DOM. */

// The page ticks several times a second, so a longer gap means that the device slept.
const LONGEST_GAP_MS = 2000;

export class Stopwatch {
  elapsedMs = 0;
  #running = false;
  #lastMs = 0;

  /**
   * Count the time since the last tick, if the watch was running.
   * @param {number} nowMs
   * @param {boolean} running Whether it runs from now on.
   */
  tick(nowMs, running) {
    const gapMs = nowMs - this.#lastMs;
    if (this.#running && gapMs <= LONGEST_GAP_MS) this.elapsedMs += gapMs;
    this.#lastMs = nowMs;
    this.#running = running;
  }
}
