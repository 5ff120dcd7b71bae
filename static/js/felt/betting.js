/** The spots, the tray and the buttons that change what is on the felt. */

import { formatCoins, Refusal } from "../amounts.js";
import { all, one, setAvailable } from "../dom.js";
import { prefer, preferences } from "../preferences.js";
import { _ } from "../words.js";
import { CHIPS_CENTS, drawStakes } from "./chips.js";
import { Layout, TooFewCoins, totalOf } from "./layout.js";
import { hint, notify } from "./notice.js";
import { balanceCents, page } from "./page.js";
import { announce } from "./stage/announcer.js";
import { Pace } from "./stage/pace.js";
import { playSound } from "./stage/sound.js";

const AFTER_VERDICT_MS = 200;

const spots = /** @type {HTMLButtonElement[]} */ (all("[data-spot]"));
const tray = /** @type {HTMLInputElement[]} */ (all(".tray input"));
const takeOff = one("[data-action=take-off]");
const firstChipCents = Number(tray.find((chip) => chip.defaultChecked)?.value);

export const layout = new Layout({ maxStakeCents: page.maxStakeCents, balanceCents }, page.lastStakes);
/** Fires "edit" when the player changes the stakes, "update" on news from the server, and "change" on any redraw. */
export const feltEvents = new EventTarget();
let locked = false;
/** A room replaces `whyNot` with a function that says why its viewer cannot bet now. */
export const guard = { whyNot: () => "" };
/** @type {ReturnType<typeof setTimeout> | undefined} */
let restTimer;
let touchedSpot = "player";
/** The spot that was last given a chip or the focus. */
export const lastSpot = () => touchedSpot;

/** @type {(spot: string) => string} */
export function labelOf(spot) {
  return one(`[data-spot=${spot}] .spot-name`).textContent;
}

/** @type {(spot: string) => string | undefined} The hand that a wager on the spot hopes for. */
export const sideOf = (spot) => one(`.place-${spot}`).dataset.hopes;

/** @returns {boolean} */
function isTakingOff() {
  return takeOff.ariaPressed === "true";
}

/** @returns {number} */
function pickedChipCents() {
  return CHIPS_CENTS.includes(preferences.chipCents) ? preferences.chipCents : firstChipCents;
}

/** @returns {number} The highlighted chip. It is smaller than the picked one if that is unaffordable. */
function highlightedChipCents() {
  return Number(tray.find((chip) => chip.checked)?.value);
}

export function redraw() {
  drawStakes(layout.stakes, new Pace(preferences.speed));
  one("#total-stake").textContent = formatCoins(layout.totalCents);
  if (!layout.totalCents) takeOff.ariaPressed = "false";

  const spareCents = isTakingOff() ? Infinity : layout.limits.balanceCents() - layout.totalCents;
  // If the picked chip is unaffordable, highlight a smaller one, but keep the preference.
  const usableCents = CHIPS_CENTS.findLast((cents) => cents <= Math.min(spareCents, pickedChipCents()));
  for (const chip of tray) {
    chip.disabled = Number(chip.value) > spareCents;
    chip.checked = Number(chip.value) === (usableCents ?? pickedChipCents());
  }

  const inPlay = totalOf(layout.inPlay) > 0;
  const available = {
    undo: layout.canUndo,
    clear: inPlay,
    rebet: totalOf(layout.lastStakes) > 0,
    half: inPlay,
    double: inPlay,
    exact: true,
    auto: true,
    "take-off": layout.totalCents > 0,
  };
  for (const [action, can] of Object.entries(available)) {
    for (const button of all(`[data-action=${action}]`)) setAvailable(button, can && !locked);
  }
  for (const spot of spots) setAvailable(spot, !locked && !isResting());
  feltEvents.dispatchEvent(new Event("change"));
}

/** @returns {boolean} Whether a deal or a run is under way. */
export function isLocked() {
  return locked;
}

/** @returns {boolean} Whether to ignore clicks, as just after a verdict, when one was probably meant to skip. */
export function isResting() {
  return restTimer !== undefined;
}

export function lockBets() {
  locked = true;
  redraw();
}

/** @param {number} [restMs] */
export function reopenBets(restMs = 0) {
  locked = false;
  clearTimeout(restTimer);
  restTimer = setTimeout(
    () => {
      restTimer = undefined;
      redraw();
    },
    Math.max(restMs, AFTER_VERDICT_MS),
  );
  redraw();
}

/**
 * Change the layout, or say why not.
 * @param {() => void} change
 * @param {(reason: string) => void} [refuse]
 * @returns {boolean} Whether it was changed.
 */
export function edit(change, refuse = notify) {
  if (locked) return false;
  try {
    if (document.querySelector("[data-barred]")) throw new Refusal(_("No bets can be placed now."));
    if (!page.owner) throw new Refusal(_("Confirm that you are 18 or over to play."));
    if (guard.whyNot()) throw new Refusal(guard.whyNot());
    change();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const canTopUp = error instanceof TooFewCoins && document.querySelector(":not([hidden]) > [data-top-up]");
    refuse(canTopUp ? [error.message, _("The free top-up is beside your balance.")].join(" ") : error.message);
    return false;
  }
  notify();
  for (const paid of all(".paid")) paid.replaceChildren();
  feltEvents.dispatchEvent(new Event("edit"));
  redraw();
  playSound("chip");
  const wagers = inWords(layout.stakes);
  announce(wagers ? `${wagers}.` : _("The felt is bare."));
  return true;
}

/** @param {import("./layout.js").Stakes} stakes */
export function inWords(stakes) {
  const wagers = Object.entries(stakes).map(([spot, cents]) =>
    _("%(amount)s on %(spot)s", { amount: formatCoins(cents), spot: labelOf(spot) }),
  );
  return new Intl.ListFormat(document.documentElement.lang, { style: "narrow" }).format(wagers);
}

/** @param {string} spot */
export function placeChip(spot) {
  touchedSpot = spot;
  edit(() => layout.add(spot, highlightedChipCents()));
}

/** @param {string} spot */
export function takeChipOff(spot) {
  edit(() => layout.add(spot, -highlightedChipCents()));
}

for (const spot of spots) {
  const name = spot.dataset.spot ?? "";
  spot.disabled = false;
  spot.addEventListener("click", (event) => {
    if (!(isResting() && event.detail)) (isTakingOff() ? takeChipOff : placeChip)(name);
  });
  spot.addEventListener("focus", () => {
    touchedSpot = name;
  });
  spot.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    takeChipOff(name);
  });
  spot.addEventListener("keydown", (event) => {
    if (event.key === "Delete" || event.key === "Backspace") takeChipOff(name);
  });
  for (const type of ["pointerenter", "focus"]) {
    spot.addEventListener(type, () => {
      one("#odds-line").textContent = `${labelOf(name)}: ${one(`#odds-${name}`).textContent}`;
    });
  }
  for (const type of ["pointerleave", "blur"]) spot.addEventListener(type, () => one("#odds-line").replaceChildren());
}

for (const chip of tray) chip.addEventListener("click", () => prefer({ chipCents: Number(chip.value) }));

for (const action of /** @type {const} */ (["undo", "clear", "rebet", "half", "double"])) {
  const button = one(`[data-action=${action}]`);
  button.addEventListener("click", () => button.ariaDisabled === "false" && edit(() => layout[action]()));
}

takeOff.addEventListener("click", () => {
  if (takeOff.ariaDisabled === "true") return;
  takeOff.ariaPressed = String(!isTakingOff());
  hint(isTakingOff() ? _("Tap a spot to take the picked chip off it.") : "");
  redraw();
});
