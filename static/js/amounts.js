/** Coins as people read and type them: the twin of ganbate/money.py, held to the same vectors. */

const MAX_AMOUNT_LENGTH = 32;
const NUMBER =
  /^(?<whole>\d*|[1-9]\d{0,2}(?<group>[ ,.])\d{3}(?:\k<group>\d{3})*|[1-9]\d?(?<lakh>,)(?:\d{2},)+\d{3})(?:(?<point>[.,])(?<cents>\d{0,2}))?$/;

/** Something that the player asked for and cannot have. Its message is for them. */
export class Refusal extends Error {}

/**
 * @param {number} cents Not negative.
 * @returns {string}
 */
export function formatCoins(cents) {
  return `${Math.floor(cents / 100).toLocaleString("en-US")}.${String(cents % 100).padStart(2, "0")}`;
}

/**
 * @param {string} typed
 * @returns {number} The cents that someone meant; blank is 0.
 */
export function parseCoins(typed) {
  if ([...typed].length > MAX_AMOUNT_LENGTH) {
    throw new Refusal(`An amount has at most ${MAX_AMOUNT_LENGTH} characters.`);
  }
  const tidy = typed
    .replace(/[\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g, "")
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[ \t\r\n\u00a0\u2007\u2009\u202f\u3000'’]+/g, " ")
    .replace(/^ | $/g, "");
  if (!tidy) return 0;
  const quoted = `“${tidy}”`;
  const text = tidy.replace(/ ?coins?$/i, "").replace(/^\+/, "");
  if (/^[-−]/.test(text)) throw new Refusal(`${quoted} is negative. An amount is 0 or more.`);
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(text)) {
    throw new Refusal(`${quoted} can be read two ways. Type ${text.replace(".", "")}, or use at most two decimals.`);
  }
  const { whole = "", cents = "", group, lakh, point } = NUMBER.exec(text)?.groups ?? {};
  const separator = group ?? lakh;
  if ((whole || cents) && (!separator || separator !== point)) {
    return Number(whole.replace(/\D/g, "") + cents.padEnd(2, "0"));
  }
  if (/^[\d ,.]*[.,]\d{3,}$/.test(text)) throw new Refusal(`${quoted} has more than two decimals.`);
  throw new Refusal(`${quoted} is not an amount. Type a number such as 25 or 12.50.`);
}
