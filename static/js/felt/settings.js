/** Keeps the Settings sheet, the dock's toggles and the page's attributes in step with the preferences. */

import { all, one } from "../dom.js";
import { prefer, preferenceEvents, preferences, readPreferences } from "../preferences.js";
import { playSound } from "./stage/sound.js";

const CHOICES = /** @type {const} */ (["speed", "prices"]);
const SWITCHES = /** @type {const} */ (["squeeze", "sound", "shapes", "hotkeys"]);

const form = /** @type {HTMLFormElement} */ (one("#settings-form"));

function draw() {
  for (const name of CHOICES) form[name].value = preferences[name];
  for (const name of SWITCHES) {
    form[name].checked = preferences[name];
    for (const toggle of all(`[data-preference=${name}]`)) toggle.ariaPressed = String(preferences[name]);
  }
  Object.assign(document.documentElement.dataset, { prices: preferences.prices, shapes: preferences.shapes });
}

/** @param {object} changes */
function choose(changes) {
  prefer(readPreferences({ ...preferences, ...changes }));
  playSound("chip");
}

form.addEventListener("change", (event) => {
  const { name, type, value, checked } = /** @type {HTMLInputElement} */ (event.target);
  choose({ [name]: type === "checkbox" ? checked : value });
});
for (const name of SWITCHES) {
  for (const toggle of all(`[data-preference=${name}]`)) {
    toggle.addEventListener("click", () => choose({ [name]: !preferences[name] }));
  }
}
preferenceEvents.addEventListener("change", draw);
draw();
