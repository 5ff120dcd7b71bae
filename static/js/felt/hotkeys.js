/** Single keys for everything at the table. The help sheet is drawn from the same list. */

import { all, make, one } from "../dom.js";
import { prefer, preferences, SPEEDS } from "../preferences.js";
import { _, pgettext } from "../words.js";
import { labelOf, placeChip, takeChipOff } from "./betting.js";
import { hint } from "./notice.js";

/** @typedef {{keys: string[], shown?: string, does: string, run?: (key: string, shift: boolean) => void}} Hotkey */

const tray = all(".tray input");

/** @type {(key: string, does: string, action: string) => Hotkey} */
function pressing(key, does, action) {
  return { keys: [key], does, run: () => one(`[data-action=${action}]`).click() };
}

/** @type {(key: string, name: "squeeze" | "sound", words: {does: string, on: string, off: string}) => Hotkey} */
function switching(key, name, { does, on, off }) {
  const run = () => {
    prefer({ [name]: !preferences[name] });
    hint(preferences[name] ? on : off);
  };
  return { keys: [key], does, run };
}

function nextSpeed() {
  prefer({ speed: SPEEDS[(SPEEDS.indexOf(preferences.speed) + 1) % SPEEDS.length] });
  hint(_("Speed: %(speed)s", { speed: one(`[name=speed][value=${preferences.speed}] + span`).textContent }));
}

/** @type {Hotkey[]} */
const HOTKEYS = [
  {
    keys: tray.map((_chip, index) => String(index + 1)),
    shown: `1–${tray.length}`,
    does: _("Pick a chip"),
    run: (key) => tray[Number(key) - 1].click(),
  },
  ...[...all(".main [data-spot]"), ...all(".side [data-spot]")].map(({ dataset: { spot = "", hotkey = "" } }) => ({
    keys: [hotkey],
    does: _("A chip on %(spot)s", { spot: labelOf(spot) }),
    run: (/** @type {string} */ _key, /** @type {boolean} */ shift) => (shift ? takeChipOff(spot) : placeChip(spot)),
  })),
  { keys: [], shown: "Shift", does: _("With a spot’s key: a chip off") },
  pressing("E", _("Type an exact stake"), "exact"),
  { keys: ["D"], does: one("#deal b").textContent, run: () => one("#deal").click() },
  ...all("#stop").map((stop) => ({
    keys: ["A"],
    does: _("Auto-bet, or stop the run"),
    run: () => (stop.hidden ? one("[data-action=auto]") : stop).click(),
  })),
  ...all(".dock [data-key]").map((button) => ({
    keys: [button.dataset.key ?? ""],
    does: button.ariaLabel ?? "",
    run: () => button.click(),
  })),
  { keys: [], shown: "Esc", does: _("Skip to the verdict") },
  pressing("U", _("Undo"), "undo"),
  pressing("C", pgettext("chips", "Clear"), "clear"),
  pressing("R", _("Rebet"), "rebet"),
  pressing("V", pgettext("chips", "Half"), "half"),
  pressing("X", pgettext("chips", "Double"), "double"),
  { keys: ["S"], does: _("Next speed"), run: nextSpeed },
  switching("Q", "squeeze", { does: _("Squeeze on or off"), on: _("Squeeze is on."), off: _("Squeeze is off.") }),
  switching("M", "sound", { does: _("Sound on or off"), on: _("Sound is on."), off: _("Sound is off.") }),
  pressing("O", _("Odds"), "odds"),
  pressing("?", _("This sheet"), "help"),
];

one("#key-list").append(
  ...HOTKEYS.map(({ keys, shown, does }) =>
    make("div", {}, make("dt", {}, make("kbd", {}, shown ?? keys[0])), make("dd", {}, does)),
  ),
);

// Whether the last letter typed was of a script such as Cyrillic or Arabic.
let inOtherScript = false;

/**
 * Return the hotkey that a press means. Latin letters count as typed, wherever they lie. Other scripts, an input
 * method and the digit row count by the key's place on a US keyboard.
 * @param {KeyboardEvent} event
 */
function meantKey({ key, code, shiftKey }) {
  const [, letter, digit] = /^Key(.)$|^Digit(.)$/.exec(code) ?? [];
  if (letter && /[^\p{sc=Latin}\p{sc=Common}]/u.test(key)) inOtherScript = true;
  else if (/^[a-z]$/.test(key)) inOtherScript = false;
  if (/^[?？؟]$/.test(key)) return "?";
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  if (digit && !shiftKey) return digit;
  // Punctuation on a letter's key stands for that letter in Greek or Arabic, but not in Dvorak or AZERTY.
  return inOtherScript || key === "Process" ? letter : "";
}

document.addEventListener("keydown", (event) => {
  const withModifier = event.ctrlKey || event.metaKey || event.altKey;
  const busy = event.isComposing || document.querySelector("dialog:modal, dialog[open]:focus-within");
  if (!preferences.hotkeys || withModifier || event.repeat || busy) return;
  const key = meantKey(event);
  const hotkey = HOTKEYS.find(({ keys }) => keys.includes(key));
  if (!hotkey) return;
  event.preventDefault();
  hotkey.run?.(key, event.shiftKey);
});
