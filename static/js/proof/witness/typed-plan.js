/**
 * Reads a run's plan from the auto-bet form. It must agree with casino/strategies/forms.py. No DOM.
 * It refuses nothing, because a form that the server refuses makes no deal.
 */

import { COINS, NUMBER, scaledNumber, tidyNumber } from "../../amounts.js";

/**
 * @typedef {object} Rule It has every field of its row, and uses those that its condition and action need.
 * @property {string} when
 * @property {number} count
 * @property {string} of
 * @property {number} amountCents
 * @property {string} pattern
 * @property {string} action
 * @property {number} value A factor in ten-thousandths, or else cents.
 *
 * @typedef {object} Plan
 * @property {string} preset Empty if the plan has rules.
 * @property {number[]} line Labouchere's line, or a ladder's steps.
 * @property {string} [on] The result on which a ladder climbs.
 * @property {Rule[]} rules
 * @property {number} deals
 * @property {number} stopLossCents Infinite if there is no stop.
 * @property {number} stopProfitCents Infinite if there is no stop.
 */

export const FACTOR_UNIT = 10_000;
const DEFAULT_LINE = [1, 2, 3];

/** @type {(form: URLSearchParams) => Plan} */
export function readPlan(form) {
  const mode = form.get("mode") ?? "preset";
  const simpleRules = [simpleRule(form, "win", "wins"), simpleRule(form, "loss", "losses")];
  return {
    preset: mode === "preset" ? (form.get("preset") ?? "flat") : "",
    line: readLine(form.get("line") ?? ""),
    rules: { simple: simpleRules, custom: customRules(form) }[mode] ?? [],
    deals: readCount(form.get("deals") ?? ""),
    stopLossCents: readCents(form.get("stop_loss") ?? "") || Infinity,
    stopProfitCents: readCents(form.get("stop_profit") ?? "") || Infinity,
  };
}

/** @type {(form: URLSearchParams, result: string, of: string) => Rule} */
function simpleRule(form, result, of) {
  const action = form.get(`on_${result}`) === "raise" ? "multiply" : "reset";
  const value = FACTOR_UNIT + readNumber(form.get(`${result}_percent`) ?? "", 2, "");
  return { when: "every", count: 1, of, amountCents: 0, pattern: "", action, value };
}

/** @type {(form: URLSearchParams) => Rule[]} */
function customRules(form) {
  return form.getAll("rule_when").map((when, row) => {
    const typed = (/** @type {string} */ name) => form.getAll(`rule_${name}`)[row] ?? "";
    const action = typed("then");
    return {
      when,
      count: readCount(typed("count")),
      of: typed("of"),
      amountCents: readCents(typed("amount")),
      pattern: readPattern(typed("pattern")),
      action,
      value: action === "multiply" ? readNumber(typed("value"), 4, "") : readCents(typed("value")),
    };
  });
}

/** @param {string} typed */
export function readPattern(typed) {
  return typed.normalize("NFKC").toUpperCase().replace(/[^BP]/g, "");
}

/** @param {string} typed */
function readLine(typed) {
  const ungrouped = tidyNumber(typed).replace(/\b1[ ,.]000\b/g, "1000");
  return ungrouped.match(/\d+/g)?.map(Number) ?? DEFAULT_LINE;
}

/** @param {string} typed */
function readCount(typed) {
  return readNumber(typed, 2, ",.") / 100;
}

/** @param {string} typed */
function readCents(typed) {
  return readNumber(typed, 2, ",") * (/[-−–\uff0d]/.test(typed) ? -1 : 1);
}

/**
 * @param {string} typed
 * @param {number} decimals
 * @param {string} thousandsMarks In 1,125 or 1.125 these marks mean thousands, and any other means decimals.
 * @returns {number} The number without its sign or unit, in units of its last decimal; blank is 0.
 */
function readNumber(typed, decimals, thousandsMarks) {
  const tidy = tidyNumber(typed);
  const hasK = /[kк]/iu.test(tidy);
  const figures = tidy
    .replace(COINS, "")
    .replace(/[^\d ,.\u066b\u3007\u4e00-\ud7a3]/g, "")
    .trim();
  const bare = scaledNumber(figures) || figures;
  const mark = /^[1-9]\d{0,2}([.,])\d{3}$/.exec(bare)?.[1];
  const text = mark && thousandsMarks.includes(mark) && !hasK ? bare.replace(mark, "") : bare;
  const { whole = "", fraction = "" } = NUMBER.exec(text)?.groups ?? {};
  return Number(whole.replace(/\D/g, "") + fraction.padEnd(decimals + (hasK ? 3 : 0), "0"));
}
