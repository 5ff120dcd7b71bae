/** The last and best score of each drill, kept in the browser. */

import { loadProgress, saveProgress } from "../progress.js";

/** @typedef {{right: number, asked: number, ms: number}} Score */
/** @typedef {{last: Score, best: Score}} Scores */

const STORED_AS = "drills";

/** @type {(score: unknown) => boolean} */
function isScore(score) {
  const { right, asked, ms } = Object(score);
  return [right, asked, ms].every(Number.isSafeInteger) && asked > 0;
}

/** @type {(drill: string) => Scores | undefined} */
export function scoresOf(drill) {
  const { last, best } = Object(Object(loadProgress(STORED_AS))[drill]);
  return isScore(last) && isScore(best) ? { last, best } : undefined;
}

/** @type {(drill: string, scores: Scores | undefined) => void} */
export function setScores(drill, scores) {
  const stored = loadProgress(STORED_AS);
  saveProgress(STORED_AS, { ...(typeof stored === "object" ? stored : {}), [drill]: scores });
}

/**
 * Note a finished round. The best has the most right answers, and the faster of two such rounds is better.
 * @param {string} drill
 * @param {Score} last
 */
export function noteScore(drill, last) {
  const best = scoresOf(drill)?.best ?? last;
  const isBetter = last.right > best.right || (last.right === best.right && last.ms < best.ms);
  setScores(drill, { last, best: isBetter ? last : best });
}
