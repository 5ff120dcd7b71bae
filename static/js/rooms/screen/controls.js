/** The screen's two buttons. A browser allows sound and full screen only after a press. */

import { one } from "../../dom.js";
import { playSound } from "../../felt/stage/sound.js";
import { preferenceEvents, preferences } from "../../preferences.js";

const RESTING_AFTER_MS = 4000;

const [sound, fullScreen] = [one("#sound"), one("#full-screen")];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let restTimer;

/** The screen's sound is not saved, because the same browser may also have a player's page open. */
function applySound() {
  preferences.sound = sound.ariaPressed === "true";
}

/** Hide the pointer and dim the buttons once nobody is using them. */
function wake() {
  document.body.classList.remove("is-resting");
  clearTimeout(restTimer);
  restTimer = setTimeout(() => document.body.classList.add("is-resting"), RESTING_AFTER_MS);
}

sound.addEventListener("click", () => {
  sound.ariaPressed = String(!preferences.sound);
  sound.classList.remove("primary");
  one("span", sound).classList.add("unseen");
  applySound();
  playSound("win");
});
preferenceEvents.addEventListener("change", applySound);
applySound();

fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
document.addEventListener("fullscreenchange", () => {
  fullScreen.ariaPressed = String(Boolean(document.fullscreenElement));
});

for (const type of ["pointermove", "pointerdown", "keydown"]) document.addEventListener(type, wake);
wake();
