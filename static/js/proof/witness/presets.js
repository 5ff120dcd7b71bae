/** The stakings that have names. They must match casino/strategies/presets.py. No DOM. */

/** @typedef {Generator<number, never, boolean>} Progression Yields each stake, in base bets, and is sent whether it won. */

/** @type {Record<string, ((line: number[], on?: string) => Progression) | undefined>} */
export const PRESETS = {
  flat: () => ladder([1], "win"),
  paroli: () => ladder([1, 2, 4], "win"),
  "1-3-2-6": () => ladder([1, 3, 2, 6], "win"),
  ladder,
  *martingale() {
    for (let stake = 1; ; ) stake = (yield stake) ? 1 : stake * 2;
  },
  *dalembert() {
    for (let stake = 1; ; ) stake = (yield stake) ? Math.max(stake - 1, 1) : stake + 1;
  },
  *fibonacci() {
    const stakes = [1, 1];
    for (let step = 0; ; ) {
      stakes[step] ??= stakes[step - 2] + stakes[step - 1];
      step = (yield stakes[step]) ? Math.max(step - 2, 0) : step + 1;
    }
  },
  *labouchere(firstLine) {
    for (let line = firstLine; ; ) {
      const stake = line[0] + (line.length > 1 ? line[line.length - 1] : 0);
      line = (yield stake) ? line.slice(1, -1) : [...line, stake];
      if (!line.length) line = firstLine;
    }
  },
  *oscars_grind() {
    for (let stake = 1, series = 0; ; ) {
      const won = yield stake;
      series += won ? stake : -stake;
      if (series >= 1) [stake, series] = [1, 0];
      else if (won) stake = Math.min(stake + 1, 1 - series);
    }
  },
};

/**
 * @param {number[]} steps
 * @param {string} [on] The result that takes the next step: "win" or "loss".
 * @returns {Progression}
 */
function* ladder(steps, on) {
  for (let step = 0; ; ) step = (yield steps[step]) === (on === "win") ? (step + 1) % steps.length : 0;
}
