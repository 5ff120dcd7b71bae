/** Shows a check's result as the headline of a page or panel. */

import { one } from "../../dom.js";

/** @typedef {{finding: string, headline: string, notes: string}} Finding */

/** @param {Finding} result */
export function showFinding({ finding, headline, notes }) {
  const element = one("#finding");
  element.dataset.finding = finding;
  one("h2", element).textContent = headline;
  one("p", element).textContent = notes;
}
