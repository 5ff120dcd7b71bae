/** Says when the lab's results are out of date or did not come. The markup makes the requests. */

import { one } from "../../dom.js";
import { _ } from "../../words.js";
import { shortFields } from "./preview.js";

one("#setup").addEventListener("input", () => {
  one("#outdated").hidden = !document.querySelector("#results");
});

// These buttons lead away from the lab, and Back should find the form as it was left.
one("#setup").addEventListener("submit", ({ submitter }) => {
  if (submitter?.getAttribute("name") === "go") history.replaceState(null, "", `?${shortFields()}&edit=show`);
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { elt, xhr, successful } = /** @type {CustomEvent} */ (event).detail;
  if (elt.id !== "results" || successful) return;
  const isOurs = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  elt.replaceChildren();
  one("#lab-trouble").hidden = false;
  one("#lab-trouble .error").textContent = isOurs ? xhr.responseText : _("The lab cannot be reached.");
});
