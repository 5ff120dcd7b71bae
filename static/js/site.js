/** What every page does. */

import { all } from "./dom.js";
import { reportZone } from "./local-time.js";
import { registerWorker } from "./pages/home-screen/register.js";
import { newClientSeed } from "./random.js";

const RESUBMIT_AFTER_MS = 3000;

reportZone();
registerWorker();

for (const field of /** @type {HTMLInputElement[]} */ (all("[data-fresh-seed]"))) field.value ||= newClientSeed();

// Ignore a double click's second post, which would carry a token that the first has replaced.
/** @type {WeakMap<HTMLFormElement, number>} */
const submittedAt = new WeakMap();
window.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  if (event.timeStamp - (submittedAt.get(form) ?? -Infinity) < RESUBMIT_AFTER_MS) event.preventDefault();
  else submittedAt.set(form, event.timeStamp);
});

// This makes a reload of a form's answer fetch the page, instead of posting the form again.
// An error page names the form's page, because its own address may take only posts.
const [formPage] = /** @type {HTMLAnchorElement[]} */ (all("[data-form-page]"));
history.replaceState(history.state, "", formPage?.origin === location.origin ? formPage.href : location.href);

// WebKit's Back ignores `no-store`, and would show an old secret or commitment. Remove secrets, and load afresh.
window.addEventListener("pagehide", () => {
  for (const secret of all("[data-shown-once]")) secret.remove();
});
window.addEventListener("pageshow", (event) => {
  // The address is fetched afresh, because a reload would post again if the page was a form's answer.
  if (event.persisted) location.replace(location.pathname + location.search);
});
