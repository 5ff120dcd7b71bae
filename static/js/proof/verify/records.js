/** Parses one line of an export, and refuses any that JSON parsers could read differently, as `ganbate verify` does. */

const NOT_A_RECORD = "this line is not a whole JSON object";
const TWO_READINGS =
  "this line can be read in two ways: it repeats a name, or has a number that only rounds to a whole one";

// Parsers give up at different depths, so both verifiers stop at this one.
const MAX_DEPTH = 32;
// Python reads no whole number longer than this.
const MAX_DIGITS = 4300;
const QUOTED_TEXT = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** @type {(value: unknown) => boolean} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {string} line
 * @returns {any} The JSON object on the line, or else text that says what is wrong with the line.
 */
export function parseRecord(line) {
  let record;
  try {
    record = JSON.parse(line);
  } catch {
    return NOT_A_RECORD;
  }
  if (!isObject(record)) return NOT_A_RECORD;
  const bare = line.replace(QUOTED_TEXT, "");
  let depth = 0;
  let names = 0;
  for (const mark of bare) {
    if (mark === ":") names++;
    else if (mark === "}" || mark === "]") depth--;
    else if ((mark === "{" || mark === "[") && ++depth > MAX_DEPTH) return NOT_A_RECORD;
  }
  const numbers = bare.match(/\d[\d.eE+-]*/g) ?? [];
  if (numbers.some((text) => text.length > MAX_DIGITS && !/\D/.test(text))) return NOT_A_RECORD;
  return names > namesIn(record) || numbers.some(onlyRoundsToWhole) ? TWO_READINGS : record;
}

/** @type {(value: any) => number} */
function namesIn(value) {
  if (typeof value !== "object" || value === null) return 0;
  const items = Object.values(value);
  return items.reduce((count, item) => count + namesIn(item), Array.isArray(value) ? 0 : items.length);
}

/**
 * Say whether a number looks whole only after parsing, as 1e2 and 1.00000000000000001 do. 100.0 is allowed.
 * @param {string} text
 */
function onlyRoundsToWhole(text) {
  if (!/\D/.test(text)) return false;
  const number = Number(text);
  return number === Infinity || (Number.isInteger(number) && !/^\d+\.0+$/.test(text));
}
