/** Which lessons the learner has answered rightly. */

import { loadProgress, saveProgress } from "./progress.js";

/** @returns {unknown[]} The lessons' slugs. */
export function lessonsDone() {
  const stored = loadProgress("lessons");
  return Array.isArray(stored) ? stored : [];
}

/** @param {string} slug */
export function markDone(slug) {
  saveProgress("lessons", [...new Set([...lessonsDone(), slug])]);
}
