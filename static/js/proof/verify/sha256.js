/** SHA-256 (FIPS 180-4) and HMAC (RFC 2104). `crypto.subtle` is missing on plain HTTP, and is never synchronous. */

const BLOCK_BYTES = 64;

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

// The standard's constants: the first 32 bits after the point of the primes' square and cube roots.
const FIRST_STATE = Int32Array.from(PRIMES.slice(0, 8), (prime) => (Math.sqrt(prime) % 1) * 2 ** 32);
const ROUND_CONSTANTS = Int32Array.from(PRIMES, (prime) => (Math.cbrt(prime) % 1) * 2 ** 32);

const schedule = new Int32Array(64);
const utf8 = new TextEncoder();

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/**
 * Mix the block at `start` into the state.
 * @param {number[]} state
 * @param {number[]} bytes
 * @param {number} start
 */
function compress(state, bytes, start) {
  for (let i = 0; i < 16; i++) schedule[i] = wordAt(bytes, start + 4 * i);
  for (let i = 16; i < 64; i++) {
    const far = schedule[i - 15];
    const near = schedule[i - 2];
    const farMix = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const nearMix = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    schedule[i] = schedule[i - 16] + farMix + schedule[i - 7] + nearMix;
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first = (h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUND_CONSTANTS[i] + schedule[i]) | 0;
    const second = ((rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  return [a, b, c, d, e, f, g, h].map((word, i) => (state[i] + word) | 0);
}

/**
 * Read four bytes as an unsigned big-endian number.
 * @param {number[]} bytes
 * @param {number} start
 */
export function wordAt(bytes, start) {
  return ((bytes[start] << 24) | (bytes[start + 1] << 16) | (bytes[start + 2] << 8) | bytes[start + 3]) >>> 0;
}

/** @type {(bytes: number[], word: number) => void} */
const pushWord = (bytes, word) => bytes.push(word >>> 24, (word >>> 16) & 255, (word >>> 8) & 255, word & 255);

/** @type {(text: string) => number[]} */
const bytesOf = (text) => Array.from(utf8.encode(text));

/** @param {number[]} message */
function sha256(message) {
  const padded = message.concat(0x80);
  while (padded.length % BLOCK_BYTES !== BLOCK_BYTES - 8) padded.push(0);
  pushWord(padded, Math.floor(message.length / 2 ** 29));
  pushWord(padded, message.length * 8);
  let state = Array.from(FIRST_STATE);
  for (let start = 0; start < padded.length; start += BLOCK_BYTES) state = compress(state, padded, start);
  /** @type {number[]} */
  const digest = [];
  for (const word of state) pushWord(digest, word);
  return digest;
}

/**
 * @param {string} text Hashed as UTF-8.
 * @returns {string} 64 lower-case hex digits.
 */
export function sha256Hex(text) {
  return sha256(bytesOf(text))
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}

/**
 * @param {string} keyText
 * @param {string} message
 * @returns {number[]} 32 bytes.
 */
export function hmacSha256(keyText, message) {
  let key = bytesOf(keyText);
  if (key.length > BLOCK_BYTES) key = sha256(key);
  while (key.length < BLOCK_BYTES) key.push(0);
  const inner = sha256(key.map((byte) => byte ^ 0x36).concat(bytesOf(message)));
  return sha256(key.map((byte) => byte ^ 0x5c).concat(inner));
}
