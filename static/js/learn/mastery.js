/** What a learner knows of the dealer's rules, and which case to deal next. The server names the cases. */

/**
 * @typedef {object} Progress
 * @property {number} streak Right calls in a row.
 * @property {number} [due] For a miss that is not yet mended, the count of calls at which it comes back.
 */
/** @typedef {{calls: number, recent: string[], cases: Record<string, Progress>}} Mastery */

// A miss comes back after this many calls, and later after each right call. The last of them mends it.
const REVIEW_GAPS = [2, 6, 12];
// A cell with more weight than this is a hard one, and takes two right calls.
const EASY_WEIGHT = 3;
const NATURAL_SHARE = 0.1;
const MASTERED_SHARE = 0.1;
const RECENT_KEPT = 20;

/**
 * @param {any} stored Whatever the browser's storage held.
 * @returns {Mastery}
 */
export function readMastery(stored) {
  const sound = Object.entries(stored?.cases ?? {}).filter(
    ([, each]) => Number.isInteger(each?.streak) && Number.isInteger(each.due ?? 0),
  );
  return {
    calls: Number.isInteger(stored?.calls) ? stored.calls : 0,
    recent: Array.isArray(stored?.recent) ? stored.recent : [],
    cases: Object.fromEntries(sound),
  };
}

/**
 * Count a call. Only the first call on the same cards counts, so that Reload and Back change nothing.
 * @param {Mastery} mastery
 * @param {{cards: string, cases: string[], correct: boolean}} call
 */
export function record(mastery, { cards, cases, correct }) {
  if (mastery.recent.includes(cards)) return;
  mastery.recent = [...mastery.recent, cards].slice(-RECENT_KEPT);
  mastery.calls += 1;
  for (const name of cases) {
    const before = mastery.cases[name];
    const streak = correct ? (before?.streak ?? 0) + 1 : 0;
    const inReview = (!correct || before?.due !== undefined) && streak < REVIEW_GAPS.length;
    mastery.cases[name] = inReview ? { streak, due: mastery.calls + REVIEW_GAPS[streak] } : { streak };
  }
}

/**
 * @param {Progress | undefined} progress
 * @param {number} weight
 */
export function stateOf(progress, weight) {
  if (!progress) return undefined;
  if (progress.due !== undefined) return "missed";
  return progress.streak >= (weight > EASY_WEIGHT ? 2 : 1) ? "mastered" : "learning";
}

/**
 * Choose the miss that has waited longest. If none is due, favour hard cells and those not yet mastered.
 * @param {Mastery} mastery
 * @param {Record<string, number>} weights Each cell's weight.
 * @param {() => number} random
 */
export function nextCase({ calls, cases }, weights, random) {
  const dueAt = (/** @type {string} */ name) => cases[name].due ?? Infinity;
  const due = Object.keys(cases).filter((name) => dueAt(name) <= calls);
  if (due.length) return due.sort((a, b) => dueAt(a) - dueAt(b))[0];
  if (random() < NATURAL_SHARE) return "natural";
  const cells = Object.entries(weights).map(([name, weight]) => ({
    name,
    share: stateOf(cases[name], weight) === "mastered" ? MASTERED_SHARE * Math.sqrt(weight) : weight,
  }));
  let left = random() * cells.reduce((sum, { share }) => sum + share, 0);
  for (const { name, share } of cells) {
    left -= share;
    if (left < 0) return name;
  }
  return cells[0].name;
}
