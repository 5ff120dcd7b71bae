/** The shapes that an export's values must have, and the words for a mismatch. */

const MAX_SHOWN = 80;

/**
 * @typedef {{line: number, nonce: number | null, field: string, problem: string}} Finding
 * @typedef {[field: string, problem: string]} Fault
 */

/** @type {(value: any, most?: number) => boolean} */
export const isCount = (value, most = Number.MAX_SAFE_INTEGER) =>
  Number.isInteger(value) && value >= 0 && value <= most;
/** @type {(value: unknown) => boolean} */
export const isHex = (value) => typeof value === "string" && /^[0-9a-f]{64}$/.test(value);
/** @type {(value: unknown) => boolean} */
export const isDealId = (value) =>
  typeof value === "string" && /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(value);
/** @type {(value: unknown) => boolean} */
export const isClientSeed = (value) => typeof value === "string" && /^[^\p{Cc}\p{Cs}]{1,64}$/u.test(value);

/** @type {(wanted: string, found: unknown) => string} */
export const shouldBe = (wanted, found) => `is ${shown(found)}, should be ${wanted}`;
/** @type {(expected: unknown, found: unknown) => string} */
export const shouldEqual = (expected, found) => shouldBe(shown(expected), found);

/**
 * Quote a value in ASCII, so that look-alike letters differ.
 * @param {unknown} value
 */
function shown(value) {
  if (value === undefined || value === null) return "missing";
  const text = JSON.stringify(value).replace(
    /[^ -~]/g,
    (odd) => `\\u${odd.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return text.length <= MAX_SHOWN ? text : `${text.slice(0, MAX_SHOWN)}...`;
}
