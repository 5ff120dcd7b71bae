/** The list of lessons, which ticks those that are done and can clear all progress. */

import { all, one } from "../dom.js";
import { lessonsDone } from "./lessons-done.js";
import { clearProgress } from "./progress.js";

const done = lessonsDone();
const links = /** @type {HTMLAnchorElement[]} */ (all("[data-lesson]"));
for (const link of links) one("span", link).hidden = !done.includes(link.dataset.lesson);

const next = links.find((link) => !done.includes(link.dataset.lesson));
if (next && done.length) {
  const start = one("[data-resume]");
  start.setAttribute("href", next.href);
  start.textContent = start.dataset.resume ?? "";
}

const clear = one("[data-clear-progress]");
clear.addEventListener("click", () => {
  if (!confirm(clear.dataset.clearProgress)) return;
  clearProgress();
  location.reload();
});
