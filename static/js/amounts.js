/** Formats and reads amounts of Coins exactly as ganbate/money.py does. The same test vectors check both. */

import { _ } from "./words.js";

const MAX_AMOUNT_LENGTH = 32;
export const NUMBER =
  /^(?<whole>\d*|[1-9]\d{0,2}(?<group>[ ,.])\d{3}(?:\k<group>\d{3})*|[1-9]\d?(?<lakh>,)(?:\d{2},)+\d{3})(?:(?<point>[.,\u066b])(?<fraction>\d*))?$/;
// These are the Chinese, Japanese and Korean words for 10,000, 1,000, 100 and 10, and then for the digits 0 to 9.
const SCALES = [/ ?[万萬만] ?/, / ?[千천] ?/, / ?[百백] ?/, / ?[十십] ?/];
const DIGIT_WORDS = "〇一二三四五六七八九영일이삼사오육칠팔구零";
export const COINS = / ?(coins?|コイン|코인|[个個]?(游戏币|遊戲幣))$/i;
const BESIDE_A_SCALE = /^(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?$/;

/** The player asked for something that is not allowed. The message is shown to them. */
export class Refusal extends Error {}

/**
 * @param {number} cents Not negative.
 * @returns {string}
 */
export function formatCoins(cents) {
  return `${Math.floor(cents / 100).toLocaleString("en-US")}.${String(cents % 100).padStart(2, "0")}`;
}

/** @type {(cents: number) => string} */
export const signed = (cents) => (cents < 0 ? "−" : cents ? "+" : "") + formatCoins(Math.abs(cents));

/**
 * Return a digit of any script in ASCII. Unicode lists each script's digits from 0 to 9, sometimes right after another
 * script's, so the value is the number of digits just before it, modulo ten.
 * @param {string} digit
 */
function asciiDigit(digit) {
  const code = Number(digit.codePointAt(0));
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}

/**
 * @param {string} typed
 * @returns {string} The text with any script's digits and marks in ASCII, and each gap as one space.
 */
export function tidyNumber(typed) {
  return typed
    .replace(/[\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g, "")
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[。｡]/g, ".")
    .replace(/[、،]/g, ",")
    .replace(/[ \t\r\n\u00a0\u2007\u2009\u202f\u3000'’\u066c]+/g, " ")
    .replace(/^ | $/g, "")
    .replace(/\p{Nd}/gu, asciiDigit);
}

/**
 * @param {string} text Tidy, and without a sign or unit.
 * @param {boolean} [asSpoken] In speech 1万5 is short for 1.5万, and in writing it is 10005.
 * @returns {string} A number such as 1万5千 in plain digits, or nothing if it has no such word or is malformed.
 */
export function scaledNumber(text, asSpoken = false) {
  const figures = text
    .replace(/[两兩](?=[百千万萬])/g, "二")
    .replace(RegExp(`(?<!\\d)[${DIGIT_WORDS}]`, "g"), (word) => String(DIGIT_WORDS.indexOf(word) % 10));
  return figures !== text || SCALES.some((scale) => scale.test(text)) ? inDigits(figures, asSpoken, 0) : "";
}

/** @type {(text: string, asSpoken: boolean, level: number) => string} */
function inDigits(text, asSpoken, level) {
  if (level === SCALES.length) return BESIDE_A_SCALE.test(text) ? text.replaceAll(",", "") : "";
  const zeros = SCALES.length - level;
  const smaller = (/** @type {string} */ part) => inDigits(part, asSpoken, level + 1);
  const [before, ...after] = text.split(SCALES[level]);
  if (!after.length) return smaller(text);
  const [count, rest] = [smaller(before || "1"), after[0] && smaller(after[0])];
  let [whole, fraction = ""] = count.split(".");
  const spareZeros = zeros - rest.split(".")[0].length;
  if (!count || after.length > 1 || (after[0] && (fraction || !rest || spareZeros < 0))) return "";
  if (asSpoken && /^[1-9]\d?(\.\d+)?$/.test(after[0])) fraction = rest.replace(".", "");
  else if (rest) fraction = "0".repeat(spareZeros) + rest.replace(".", "");
  return `${whole}${fraction.slice(0, zeros).padEnd(zeros, "0")}.${fraction.slice(zeros)}`.replace(/\.$/, "");
}

/**
 * Return the refusal for an amount that has two readings, such as 1.000. It offers both.
 * @param {string} typed
 * @param {string | number} large
 * @param {string | number} small Empty if it would have too many decimals.
 */
function ambiguousAmount(typed, large, small) {
  return new Refusal(
    small
      ? _("%(typed)s can be read two ways. Type %(large)s or %(small)s.", { typed, large, small })
      : _("%(typed)s can be read two ways. Type %(large)s or use at most two decimals.", { typed, large }),
  );
}

/**
 * @param {string} typed
 * @returns {number} The cents that someone meant; blank is 0.
 */
export function parseCoins(typed) {
  if ([...typed].length > MAX_AMOUNT_LENGTH) {
    throw new Refusal(_("An amount has at most %(most)s characters.", { most: MAX_AMOUNT_LENGTH }));
  }
  const tidy = tidyNumber(typed);
  if (!tidy) return 0;
  const quoted = `“${tidy}”`;
  const bare = tidy.replace(COINS, "").replace(/^\+/, "");
  const [written, spoken] = [scaledNumber(bare), scaledNumber(bare, true)];
  if (written && spoken !== written) throw ambiguousAmount(quoted, spoken, written);
  const hasK = /[kк]$/i.test(bare);
  let text = written || bare.replace(/ ?[kк]$/i, "");
  if (/^[-−]/.test(text)) throw new Refusal(_("%(typed)s is negative. An amount is 0 or more.", { typed: quoted }));
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(text)) {
    const large = Number(text.replace(/\D/, "")) * (hasK ? 1000 : 1);
    if (hasK || text.includes(".")) throw ambiguousAmount(quoted, large, large % 10 ? "" : large / 1000);
    text = String(large);
  }
  const { whole = "", fraction = "", group, lakh, point } = NUMBER.exec(text)?.groups ?? {};
  if (!(whole || fraction) || point === (group ?? lakh ?? "")) {
    throw new Refusal(_("%(typed)s is not an amount. Type a number such as 25 or 12.50.", { typed: quoted }));
  }
  const places = hasK ? 5 : 2;
  if (fraction.length > places) {
    throw new Refusal(
      hasK
        ? _("%(typed)s has more than five decimals.", { typed: quoted })
        : _("%(typed)s has more than two decimals.", { typed: quoted }),
    );
  }
  return Number(whole.replace(/\D/g, "") + fraction.padEnd(places, "0"));
}
