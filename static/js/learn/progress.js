/** What a learner has done so far, which stays in this browser. */

import { load, save } from "../storage.js";

const PREFIX = "ganbate.learn.";

/**
 * @param {string} name
 * @returns {unknown} Undefined if nothing readable is there.
 */
export function loadProgress(name) {
  return load(PREFIX + name);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function saveProgress(name, value) {
  return save(PREFIX + name, value);
}

export function clearProgress() {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) save(key, undefined);
  } catch {
    // Storage is blocked, so it holds no progress.
  }
}
