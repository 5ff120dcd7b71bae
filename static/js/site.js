/** What every page does. */

import { all } from "./dom.js";
import { newClientSeed } from "./random.js";

const RESUBMIT_AFTER_MS = 3000;

for (const field of /** @type {HTMLInputElement[]} */ (all("[data-fresh-seed]"))) field.value ||= newClientSeed();

// The second post of a double click would carry a token that the first has just replaced.
/** @type {WeakMap<HTMLFormElement, number>} */
const submittedAt = new WeakMap();
window.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  if (event.timeStamp - (submittedAt.get(form) ?? -Infinity) < RESUBMIT_AFTER_MS) event.preventDefault();
  else submittedAt.set(form, event.timeStamp);
});

// Reloading the answer to a form then fetches the page, instead of posting the form again.
history.replaceState(history.state, "", location.href);
