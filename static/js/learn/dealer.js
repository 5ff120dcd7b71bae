/** The dealer's drill. The server marks each call; this adds the keys, the grid and the choice of the next hand. */

import { all, make, one } from "../dom.js";
import { preferences } from "../preferences.js";
import { nextCase, readMastery, record, stateOf } from "./mastery.js";
import { loadProgress, saveProgress } from "./progress.js";

const SIGNS = { mastered: "✓", learning: "½", missed: "!" };

const mastery = readMastery(loadProgress("dealer"));
for (const { dataset } of all("[data-cases]")) {
  const correct = one("[data-correct]").dataset.correct === "true";
  record(mastery, { cards: dataset.cards ?? "", cases: dataset.cases?.split(" ") ?? [], correct });
  saveProgress("dealer", mastery);
}

const grid = one(".mastery");
const cells = all("[data-cell]", grid);
/** @type {Record<string, number>} */
const weights = {};
for (const cell of cells) {
  const name = cell.dataset.cell ?? "";
  weights[name] = Number(cell.dataset.weight);
  const state = stateOf(mastery.cases[name], weights[name]);
  if (!state) continue;
  cell.dataset.state = state;
  cell.append(make("span", { role: "img", "aria-label": grid.dataset[state] ?? "" }, SIGNS[state]));
}
one("[data-mastered-count]").textContent = `${all("[data-state=mastered]", grid).length} / ${cells.length}`;

for (const link of /** @type {HTMLAnchorElement[]} */ (all("[data-new-hand]"))) {
  link.search = new URLSearchParams({ case: nextCase(mastery, weights, Math.random) }).toString();
}

document.addEventListener("keydown", (event) => {
  if (!preferences.hotkeys || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  // The key's place counts too, because some keyboards need Shift for a digit.
  const pressed = [event.key, event.code.replace("Digit", "")];
  all(".learn-calls button")
    .find((button) => pressed.includes(button.getAttribute("aria-keyshortcuts") ?? ""))
    ?.click();
});
