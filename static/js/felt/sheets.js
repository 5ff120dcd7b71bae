/** The dialogs: an exact stake, and opening and closing the others. */

import { formatCoins, parseCoins } from "../amounts.js";
import { all, one } from "../dom.js";
import { edit, lastSpot, layout } from "./betting.js";

const exactSpot = /** @type {HTMLSelectElement} */ (one("#exact-spot"));
const exactAmount = /** @type {HTMLInputElement} */ (one("#exact-amount"));
let amountWasTyped = false;

/** @type {(name: string) => HTMLDialogElement} */
function sheet(name) {
  return one(`#${name}-sheet`);
}

/** @param {string} [reason] */
function showExactError(reason = "") {
  one("#exact-error").textContent = reason;
  exactAmount.ariaInvalid = String(Boolean(reason));
}

/** Show the chosen spot's stake, unless the player has typed an amount, which is then meant for that spot. */
function fillExactAmount() {
  const cents = layout.stakes[exactSpot.value];
  if (!amountWasTyped) exactAmount.value = cents ? formatCoins(cents) : "";
  showExactError();
}

function prepareExact() {
  amountWasTyped = false;
  exactSpot.value = lastSpot();
  fillExactAmount();
  exactAmount.select();
}

for (const opener of all("[aria-haspopup=dialog]:not([data-action=auto])")) {
  const name = opener.dataset.action ?? "";
  opener.addEventListener("click", () => {
    if (opener.ariaDisabled === "true") return;
    if (name === "exact") prepareExact();
    sheet(name).returnValue = "";
    sheet(name).showModal();
  });
}

for (const dialog of /** @type {HTMLDialogElement[]} */ (all("dialog"))) {
  dialog.addEventListener("pointerdown", ({ clientX, clientY, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const outside = clientX < left || clientX > right || clientY < top || clientY > bottom;
    // Wait for the click before closing, or it would land on the felt beneath.
    if (target === dialog && outside) dialog.addEventListener("click", () => dialog.close(), { once: true });
  });
}

exactSpot.addEventListener("change", fillExactAmount);
exactAmount.addEventListener("input", () => {
  amountWasTyped = true;
});
one("#exact-form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (edit(() => layout.set(exactSpot.value, parseCoins(exactAmount.value)), showExactError)) sheet("exact").close();
});
