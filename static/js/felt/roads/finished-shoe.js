/** Fetches and shows the summary of a shoe that has ended. It takes no focus and covers no card, so play goes on. */

import { one } from "../../dom.js";
import { page } from "../page.js";

const lastShoe = /** @type {HTMLAnchorElement} */ (one(".last-shoe a"));
const [onFelt, summary] = [one("#shoe-over"), one("#shoe-summary")];
let number = page.shoe?.hand === 1 ? 0 : page.shoe?.number;
let fetching = new AbortController();

/** @param {{number: number, hand: number}} shoe The shoe before the next hand. */
function follow(shoe) {
  onFelt.hidden = shoe.hand > 1;
  const isNew = shoe.number !== (number ?? shoe.number);
  number = shoe.number;
  if (number === 1) return;
  lastShoe.href = lastShoe.href.replace(/\d+$/, String(number - 1));
  one(".last-shoe").hidden = false;
  if (isNew) void showSummary();
}

async function showSummary() {
  onFelt.replaceChildren();
  fetching.abort();
  fetching = new AbortController();
  const request = { headers: { "HX-Request": "true" }, signal: fetching.signal };
  const html = await fetch(lastShoe.href, request)
    .then((answer) => (answer.ok ? answer.text() : ""))
    .catch(() => "");
  if (request.signal.aborted) return;
  const parts = new DOMParser().parseFromString(html, "text/html");
  // If no summary came, both places are emptied, which leaves the link to its page in view.
  for (const place of [onFelt, summary]) {
    place.replaceChildren(...(parts.querySelector(`[data-into=${place.id}]`)?.children ?? []));
  }
}

summary.addEventListener("click", ({ target }) => {
  if (!(/** @type {Element} */ (target).closest("button"))) return;
  for (const place of [onFelt, summary]) place.replaceChildren();
  lastShoe.focus();
});
document.addEventListener("shoe", (event) => follow(/** @type {CustomEvent} */ (event).detail.shoe));
if (page.shoe) follow(page.shoe);
