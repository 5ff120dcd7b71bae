/** The clock of one deal. It runs in the browser, so a slow network cannot make the cards stutter. */

const TIME_SCALE = { normal: 1, fast: 0.4, instant: 0, step: 1 };

export class Pace {
  #skip = new AbortController();

  /**
   * @param {keyof typeof TIME_SCALE} speed
   * @param {boolean} [mayWait] Whether the deal may wait for the player. A run or a room never does, or it would stall.
   */
  constructor(speed, mayWait = false) {
    this.isStepped = mayWait && speed === "step";
    this.scale = TIME_SCALE[speed];
  }

  /** A signal that is aborted once the player has asked for the verdict. */
  get skipSignal() {
    return this.#skip.signal;
  }

  /** Whether to skip every wait. A hidden tab does, since its timers take a second each and nobody watches. */
  get isInstant() {
    return this.scale === 0 || this.skipSignal.aborted || document.hidden;
  }

  skip() {
    this.#skip.abort();
  }

  /**
   * @param {number} ms At normal speed.
   * @returns {Promise<void>}
   */
  async wait(ms) {
    if (this.isInstant) return;
    await new Promise((resolve) => {
      setTimeout(resolve, ms * this.scale);
      this.skipSignal.addEventListener("abort", resolve);
    });
  }

  /**
   * Animate an element. It takes its time even where motion is reduced, so that the beats can be followed.
   * @param {Element} element
   * @param {{transform?: string, opacity?: number, offset?: number}[]} frames
   * @param {number} ms At normal speed.
   * @param {string} [easing]
   * @returns {Promise<void>}
   */
  async move(element, frames, ms, easing = "ease-out") {
    if (this.isInstant) return;
    const timing = { duration: ms * this.scale, easing, fill: /** @type {const} */ ("both") };
    const animation = prefersStillness() ? null : element.animate(frames, timing);
    await this.wait(ms);
    animation?.cancel();
  }
}

/** @returns {boolean} */
export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @param {Element} from
 * @param {Element} to
 * @returns {string} The transform that moves the centre of `from` to the centre of `to`.
 */
export function towards(from, to) {
  const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  const x = end.left + end.width / 2 - start.left - start.width / 2;
  const y = end.top + end.height / 2 - start.top - start.height / 2;
  return `translate(${x}px, ${y}px)`;
}
