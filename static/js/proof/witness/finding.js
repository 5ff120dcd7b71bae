/** The checks that a browser makes of a deal or a round, and how a page shows their results. */

import { make, one } from "../../dom.js";

/** @typedef {{finding: string, headline: string, notes: string}} Finding */

/** @typedef {{result: "passed" | "failed" | "unknown", text: string}} Check */

/** @type {(text: string) => Check} */
export const failed = (text) => ({ result: "failed", text });
/** @type {(text: string) => Check} Use this for what an honest site may do, but a dishonest one could gain by. */
export const doubted = (text) => ({ result: "unknown", text });
/** @type {(holds: boolean, ifSo: string, ifNot: string) => Check} */
export const check = (holds, ifSo, ifNot) => (holds ? { result: "passed", text: ifSo } : failed(ifNot));
/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Check[]} checks */
export function showChecks(checks) {
  one("#checks").replaceChildren(...checks.map(({ result, text }) => make("li", { "data-check": result }, text)));
}

/** @param {Finding} result */
export function showFinding({ finding, headline, notes }) {
  const element = one("#finding");
  element.dataset.finding = finding;
  one("h2", element).textContent = headline;
  one("p", element).textContent = notes;
}
