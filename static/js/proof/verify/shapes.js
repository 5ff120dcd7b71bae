/**
 * Strict readers for what the site sends. JavaScript quietly turns a list into text and a fraction into a nonce, so
 * nothing is hashed or compared until a reader has vouched for its type. A reader returns a copy that holds only the
 * fields it names, and throws a ShapeError for anything else. No DOM.
 */

/**
 * @template Value
 * @typedef {(value: unknown, path?: string) => Value} Reader `path` says where the value was found, for the error.
 */

export class ShapeError extends Error {
  /**
   * @param {string | undefined} path
   * @param {string} expected
   */
  constructor(path, expected) {
    super(`${path || "The message"} should be ${expected}.`);
  }
}

/**
 * Run a strict reader. If it refuses what it was given, return what `onFault` returns, or else undefined.
 * @type {<Value, Other = undefined>(read: () => Value, onFault?: (fault: ShapeError) => Other) => Value | Other}
 */
export function readOr(read, onFault) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ShapeError)) throw error;
    return /** @type {any} */ (onFault?.(error));
  }
}

/**
 * @template Value
 * @param {string} expected
 * @param {(value: any) => boolean} fits
 * @returns {Reader<Value>}
 */
export const readerOf = (expected, fits) => (value, path) => {
  if (!fits(value)) throw new ShapeError(path, expected);
  return /** @type {Value} */ (value);
};

/** @type {Reader<boolean>} */
export const flag = readerOf("true or false", (value) => typeof value === "boolean");

/** @type {Reader<string>} */
export const plainText = readerOf("text", (value) => typeof value === "string" && value.isWellFormed());

/** @type {(expected: string, pattern: RegExp) => Reader<string>} */
export const textLike = (expected, pattern) =>
  readerOf(expected, (value) => typeof value === "string" && pattern.test(value));

export const hex64 = textLike("64 lower-case hex digits", /^[0-9a-f]{64}$/);

/** @type {(least?: number, most?: number) => Reader<number>} */
export const wholeNumber = (least = 0, most = Number.MAX_SAFE_INTEGER) =>
  readerOf(
    `a whole number from ${least} to ${most}`,
    (value) => Number.isSafeInteger(value) && least <= value && value <= most,
  );

/** A net, which may be below zero. */
export const signedNumber = wholeNumber(Number.MIN_SAFE_INTEGER);

/**
 * @template {string | number | boolean | null} const Choice
 * @param {Iterable<Choice>} choices
 * @returns {Reader<Choice>}
 */
export function oneOf(choices) {
  const known = [...choices];
  return readerOf(`one of ${JSON.stringify(known)}`, (value) => known.includes(value));
}

/** @type {<Value>(read: Reader<Value>) => Reader<Value | null>} */
export const nullOr = (read) => (value, path) => (value === null ? null : read(value, path));

/** @type {<Value>(read: Reader<Value>) => Reader<Value | undefined>} */
export const optional = (read) => (value, path) => (value === undefined ? undefined : read(value, path));

/**
 * @template Item
 * @param {Reader<Item>} readItem
 * @param {{least?: number, most?: number, uniqueBy?: (item: Item) => unknown}} [limits]
 * @returns {Reader<Item[]>}
 */
export function listOf(readItem, { least = 0, most = Infinity, uniqueBy } = {}) {
  return (value, path = "") => {
    if (!Array.isArray(value)) throw new ShapeError(path, "a list");
    if (value.length < least || value.length > most) throw new ShapeError(path, `${least} to ${most} items long`);
    const items = value.map((item, index) => readItem(item, `${path}[${index}]`));
    if (uniqueBy && new Set(items.map(uniqueBy)).size < items.length) throw new ShapeError(path, "free of repeats");
    return items;
  };
}

/** @type {Reader<Record<string, unknown>>} */
const anyObject = readerOf("an object", (value) => Object(value) === value && !Array.isArray(value));

/**
 * @template {Record<string, Reader<unknown>>} Fields
 * @param {Fields} fields
 * @returns {Reader<{[Name in keyof Fields]: ReturnType<Fields[Name]>}>}
 */
export function recordOf(fields) {
  return (value, path) => {
    const found = anyObject(value, path);
    const read = Object.entries(fields).map(([name, readField]) => [
      name,
      readField(found[name], path ? `${path}.${name}` : name),
    ]);
    return Object.fromEntries(read);
  };
}

/**
 * Read an object whose keys are data too, such as stakes by spot.
 * @template Value
 * @param {Reader<string>} readKey
 * @param {Reader<Value>} readValue
 * @returns {Reader<Record<string, Value>>}
 */
export function mapOf(readKey, readValue) {
  return (value, path = "") => {
    const entries = Object.entries(anyObject(value, path));
    return Object.fromEntries(
      entries.map(([key, item]) => [readKey(key, `A key of ${path}`), readValue(item, `${path}.${key}`)]),
    );
  };
}

/** This is here and not in shoe.js, so that a table with a fresh shoe need not load the rules of a running one. */
export const readShoe = recordOf({
  number: wholeNumber(1),
  hand: wholeNumber(1, 200),
  unseen: textLike("52 digits", /^\d{52}$/),
  cards_left: wholeNumber(7, 9 * 52),
  burn_card: nullOr(wholeNumber(0, 51)),
});
