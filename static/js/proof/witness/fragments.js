/** Strict readers for the HTML that the site sends to a table. They check it before it is shown. */

import { formatCoins } from "../../amounts.js";
import { all } from "../../dom.js";
import { readShoe, ShapeError } from "../verify/shapes.js";

const TAGS =
  /^(a|b|i|p|small|span|div|d[ldt]|code|form|input|button|progress|figure|figcaption|svg|use|path|poly(gon|line))$/;
const PLAIN_ATTRIBUTES = /^(class|role|aria-(label|hidden)|viewbox|preserveaspectratio|points|d|translate|max|value)$/;
const GUARDED_CLASSES = /^(alarm|proof.*|prove|finding|verdict.*|card.*|tag|net|headline|balance|gate|stage.*|unseen)$/;

/** The markup that only each target may hold. Elsewhere it could fake a card, a balance or the witness's verdict. */
const RESERVED = Object.entries({
  slot: ".card data-card href",
  paid: ".tag data-length data-staked-cents data-payout-cents",
  verdict:
    ".verdict .headline .net .prove data-verdict data-result data-rebated data-net-cents href target data-proof-mark=",
  purse:
    ".balance id=balance id=top-up data-balance-cents data-top-up href method action type name hx-post hx-swap=none hx-sync",
  seeds:
    "type=hidden form name=server_seed_hash data-seed-pair data-server-chose data-commitment data-next-commitment data-client-seed data-nonce",
  visit: "data-visit",
  luck: "data-luck",
  "run-report": "type=button hx-get hx-trigger hx-target=this hx-swap hx-sync hx-request",
});
export const PLAYER_STATE = "purse|allowance|seeds|visit|luck|reminder";

/** @type {(holds: unknown, what: string, expected: string) => asserts holds} */
export const insist = (holds, what, expected) => {
  if (!holds) throw new ShapeError(what, expected);
};

/** @type {(root: ParentNode | undefined, selector: string) => HTMLElement} */
export function only(root, selector) {
  const found = root ? all(selector, root) : [];
  insist(found.length === 1, selector, "there once");
  return found[0];
}

/** @type {(element: Element, attribute: string) => number} */
export function numberIn(element, attribute) {
  const text = element.getAttribute(attribute) ?? "";
  insist(/^(0|-?[1-9]\d{0,14})$/.test(text), attribute, "a whole number");
  return Number(text);
}

/**
 * Insist that an element's text has these numbers and no others. A translation may put them in any order.
 * @type {(element: Element | undefined, what: string, numbers: unknown[], pattern?: RegExp) => void}
 */
export function insistOnNumbers(element, what, numbers, pattern = /[-+−]?\p{N}+([.,]\p{N}+)*/gu) {
  const found = element?.textContent.match(pattern) ?? [];
  insist(found.sort().join(" ") === numbers.map(String).sort().join(" "), what, numbers.join(" and ") || "blank");
}

/**
 * @param {HTMLTemplateElement} beat
 * @param {string} targets A pattern for the ids that this beat may fill.
 * @returns {Record<string, HTMLElement | undefined>} Its fragments by target.
 */
export function fragmentsOf(beat, targets) {
  /** @type {Record<string, HTMLElement>} */
  const fragments = {};
  const allowed = new RegExp(`^(${targets})$`);
  for (const fragment of all("[data-into]", beat.content)) {
    const target = fragment.dataset.into ?? "";
    insist(allowed.test(target) && !fragments[target], "A target", `one of ${targets}, once`);
    const reserved = RESERVED.find(([name]) => target.startsWith(name))?.[1].split(" ") ?? [];
    for (const element of all("*", fragment)) {
      const isPlain =
        TAGS.test(element.localName) &&
        (element.getAttribute("class") ?? "")
          .split(/\s+/)
          .every((name) => !GUARDED_CLASSES.test(name) || reserved.includes(`.${name}`)) &&
        [...element.attributes].every(
          ({ name, value }) =>
            PLAIN_ATTRIBUTES.test(name.toLowerCase()) ||
            reserved.includes(name) ||
            reserved.includes(`${name}=${value}`),
        );
      insist(isPlain, target, "free of markup that belongs elsewhere");
    }
    fragments[target] = fragment;
  }
  return fragments;
}

/** @type {(purse: HTMLElement | undefined) => number | null} */
export function balanceIn(purse) {
  if (!purse) return null;
  const cents = numberIn(only(purse, "[data-balance-cents]"), "data-balance-cents");
  insist(cents >= 0, "The balance", "0 or more");
  insistOnNumbers(purse, "The balance", [formatCoins(cents)]);
  return cents;
}

/** @type {(beat: HTMLElement) => import("../verify/shoe.js").Shoe | null} A table with a fresh shoe has none. */
export function shoeIn({ dataset: { shoe } }) {
  if (shoe === undefined) return null;
  try {
    return readShoe(JSON.parse(shoe), "The shoe");
  } catch (error) {
    throw error instanceof SyntaxError ? new ShapeError("The shoe", "JSON") : error;
  }
}

/**
 * Read an answer that is not a deal. It may have no beat at all.
 * @param {HTMLTemplateElement[]} beats
 * @param {string} [targets] A pattern for the ids that it may fill beside the player's state.
 * @returns {{balanceCents: number | null, lastResult?: HTMLElement}}
 */
export function readUpdate(beats, targets = "run-report") {
  if (!beats.length) return { balanceCents: null };
  insist(beats.length === 1 && beats[0].dataset.beat === "update", "An update", "one beat");
  for (const link of all("[data-notice-link]", beats[0].content)) {
    insist(
      link.matches("a[href='#run-report']") && link.attributes.length === 2 && !link.children.length,
      "A link",
      "plain",
    );
  }
  shoeIn(beats[0]);
  const { purse, "last-result": lastResult } = fragmentsOf(beats[0], `${PLAYER_STATE}|${targets}`);
  insist(!lastResult || /^[+−]?[\d,]+\.\d\d$/.test(lastResult.textContent.trim()), "The last result", "an amount");
  return { balanceCents: balanceIn(purse), lastResult };
}
