/** JSON in the browser's storage, which may be blocked, full or damaged without stopping play. */

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {unknown} Undefined if nothing readable is there.
 */
export function load(key, area = "localStorage") {
  try {
    return JSON.parse(globalThis[area].getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Undefined removes the key.
 * @param {Area} [area]
 * @returns {boolean} Whether it was kept.
 */
export function save(key, value, area = "localStorage") {
  try {
    if (value === undefined) globalThis[area].removeItem(key);
    else globalThis[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
