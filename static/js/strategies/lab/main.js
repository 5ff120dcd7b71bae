/** Says why the lab's results did not come. The markup makes the requests. */

import { one } from "../../dom.js";
import { _ } from "../../words.js";

document.addEventListener("htmx:afterRequest", (event) => {
  const { elt, xhr, successful } = /** @type {CustomEvent} */ (event).detail;
  if (elt.id !== "results" || successful) return;
  const isOurs = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  elt.replaceChildren();
  one("#lab-trouble").hidden = false;
  one("#lab-trouble .error").textContent = isOurs ? xhr.responseText : _("The lab cannot be reached.");
});
