/** The named staking systems. They must match casino/strategies/presets.py. No DOM. */

/** @typedef {Generator<number, never, boolean>} System Yields each stake, in base bets, and is sent whether it won. */

/** @type {Record<string, ((line: number[]) => System) | undefined>} */
export const PRESETS = {
  flat: () => cycle([1]),
  paroli: () => cycle([1, 2, 4]),
  "1-3-2-6": () => cycle([1, 3, 2, 6]),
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
 * @param {number[]} stakes The stake after 0, 1, 2 … wins in a row.
 * @returns {System}
 */
function* cycle(stakes) {
  for (let step = 0; ; ) step = (yield stakes[step]) ? (step + 1) % stakes.length : 0;
}
