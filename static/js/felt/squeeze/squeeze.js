/** Plays a deal as a squeeze. The player peels the cards on a mat, which takes all input until after the verdict. */

import { one } from "../../dom.js";
import { playBeats } from "../stage/dealer.js";
import { takeInput } from "./input.js";
import { card, peel, peelByKey } from "./peel.js";

// Input stays blocked for this long after the verdict, so that a late tap places no bet.
const AFTERMATH_MS = 1000;
/** The spots reopen just after input is unblocked, so that a spot which looks open always works. */
export const REST_MS = AFTERMATH_MS + 20;
const ADJOINS_PX = 24;
// The mat reaches this far below the spots, to cover their edge.
const SPOTS_EDGE_PX = 6;

const mat = one("#squeeze");
const showAll = one("#show-all");

/** Stretch the mat over the road where that adjoins the spots, to make the card as large as can be. */
function raiseMat() {
  const [spots, road] = ["#deal-form", ".road-place"].map((part) => one(part).getBoundingClientRect());
  mat.style.setProperty("--rise", `${spots.top - road.bottom < ADJOINS_PX ? spots.top - road.top : 0}px`);
}

/** Stretch the mat over the dock too, and bring it into view. */
function layMat() {
  const [game, spots] = ["#game", "#deal-form"].map((part) => one(part).getBoundingClientRect());
  raiseMat();
  mat.style.setProperty("--reach", `${game.bottom - spots.bottom}px`);
  // The player cannot scroll until the squeeze is over.
  one("#game").scrollIntoView({ block: "nearest" });
  mat.scrollIntoView({ block: "nearest" });
}

/**
 * @param {KeyboardEvent} event
 * @param {import("../stage/pace.js").Pace} pace
 */
function obey(event, pace) {
  const pressed = event.type === "keydown" && !event.repeat ? event.key : "";
  const onShowAll = document.activeElement === showAll;
  if (pressed === "Escape" || (onShowAll && ["Enter", " "].includes(pressed))) pace.skip();
  else if (pressed === "Tab") (onShowAll ? card : showAll).focus({ preventScroll: true });
  else peelByKey(event);
}

/**
 * Put the mat in front of the player, and give it all input.
 * @param {import("../stage/pace.js").Pace} pace Show all skips it.
 * @param {string} stakes The stakes in words, since the mat covers their chips.
 * @returns {() => void} A function that takes the mat away.
 */
export function openMat(pace, stakes) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const giveInputBack = takeInput(mat, (event) => obey(event, pace));
  const showing = new AbortController();
  showAll.addEventListener("click", () => pace.skip(), { signal: showing.signal });
  window.addEventListener("resize", layMat, { signal: showing.signal });
  one("#squeeze-stakes").textContent = stakes;
  mat.hidden = false;
  layMat();
  mat.focus({ preventScroll: true });
  return () => {
    showing.abort();
    mat.hidden = true;
    focused?.focus({ preventScroll: true });
    setTimeout(giveInputBack, AFTERMATH_MS);
  };
}

/**
 * Show the mat for somebody else's squeeze. It takes no input, and leaves the dock free for reactions.
 * @returns {() => void} A function that takes the mat away.
 */
export function lendMat() {
  Object.assign(mat, { hidden: false, inert: true });
  raiseMat();
  mat.style.setProperty("--reach", `${SPOTS_EDGE_PX}px`);
  return () => void Object.assign(mat, { hidden: true, inert: false });
}

/**
 * Play a deal through to its verdict, waiting for the player to peel each of one side's cards.
 * @param {HTMLTemplateElement[]} beats
 * @param {import("../stage/pace.js").Pace} pace
 * @param {string} side
 * @param {string} stakes
 */
export async function playSqueezed(beats, pace, side, stakes) {
  const closeMat = openMat(pace, stakes);
  await playBeats(beats, pace, { side, peel }).finally(closeMat);
}
