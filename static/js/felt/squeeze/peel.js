/** One card in the player's hands, peeled by pointer, touch or key until it turns over. */

import { all, one } from "../../dom.js";
import { announce } from "../stage/announcer.js";
import { playSound } from "../stage/sound.js";
import { Fold } from "./fold.js";

/** @typedef {import("./fold.js").Vector} Vector */
/**
 * @typedef {object} Watched In a squeeze that others watch, the card turns for everyone at once.
 * @property {Promise<void>} turned Settles when it does.
 * @property {() => void} [onTurn] Called when the player would turn it.
 * @property {(fold: Fold) => void} [onFold]
 */

// A card turns over if it is let go with this fraction folded, which just shows its centre pip.
const TURNS_AT = 0.46;
// With this fraction of a long edge folded over, the pips along that edge can be counted.
const CALLED_AT = 0.38;
const KEY_STEP = 0.08;
const HELD_KEY_STEP = 0.012;
const TAP_SLOP_PX = 8;
const FACE_UP_MS = 750;
const RANKS = "23456789TJQKA";
/** @type {Record<string, number[] | undefined>} The keys for corners are placed as on a number pad. */
const KEY_WAYS = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  Home: [-1, -1],
  PageUp: [1, -1],
  End: [-1, 1],
  PageDown: [1, 1],
};

export const card = one(".squeeze-card");
const picture = one(".squeeze-face use");
const calls = all("#squeeze [data-ranks]");

let fold = new Fold({ x: 0, y: -1 });
/** @type {{rank: string, turnOver: () => void, onFold: Watched["onFold"]} | undefined} Set while a card waits. */
let waiting;
/** @type {{press: PointerEvent, fold?: Fold} | undefined} Its fold is chosen once the pointer has moved. */
let grip;
let tapped = false;
/** @type {Set<string>} Keys pressed for this card. One still held from the last card does nothing. */
const heldKeys = new Set();

/**
 * @param {Vector} heading
 * @param {number} crease
 * @param {boolean} eased
 */
function draw(heading, crease, eased) {
  card.classList.toggle("eased", eased);
  card.style.setProperty("--angle", `${Math.atan2(heading.y, heading.x)}rad`);
  card.style.setProperty("--crease", `${crease * 100}%`);
}

/**
 * @param {Fold} next
 * @param {boolean} [eased]
 */
export function foldTo(next, eased = false) {
  const isNewWay = next.way.x !== fold.way.x || next.way.y !== fold.way.y;
  if (next.fraction && (!fold.fraction || isNewWay)) playSound("slide");
  fold = next;
  waiting?.onFold?.(fold);
  card.dataset.state = fold.fraction ? "peeled" : "flat";
  draw(fold.heading, fold.crease, eased);
  const call = calls.find(({ dataset }) => waiting && dataset.ranks?.includes(waiting.rank));
  if (call?.hidden && !fold.way.y && fold.fraction >= CALLED_AT) {
    call.hidden = false;
    announce(call.textContent);
  }
}

/**
 * @param {Element} face The card that is about to be shown.
 * @param {import("../stage/pace.js").Pace} pace
 * @param {Watched} [watched]
 * @returns {Promise<void>} Settles when the card has been turned over.
 */
export async function peel(face, pace, watched) {
  if (pace.skipSignal.aborted) return;
  await new Promise((resolve) => {
    const turnOver = () => resolve(undefined);
    const rank = RANKS[Number(face.getAttribute("data-card")) % RANKS.length];
    waiting = { rank, turnOver: watched?.onTurn ?? turnOver, onFold: watched?.onFold };
    void watched?.turned.then(turnOver);
    pace.skipSignal.addEventListener("abort", turnOver);
    picture.setAttribute("href", one("use", face).getAttribute("href") ?? "");
    foldTo(new Fold({ x: 0, y: -1 }));
    card.hidden = false;
    card.focus({ preventScroll: true });
  });
  waiting = grip = undefined;
  tapped = false;
  heldKeys.clear();

  // The crease straightens and runs to the far edge, which rolls the card onto its back.
  const { x, y } = fold.heading;
  const straight = new Fold(y ? { x: 0, y: Math.sign(y) } : { x, y });
  card.dataset.state = "turned";
  draw(straight.heading, straight.span / 2, true);
  await pace.wait(FACE_UP_MS);

  if (document.activeElement === card) one("#squeeze").focus({ preventScroll: true });
  card.hidden = true;
  picture.removeAttribute("href");
  for (const call of calls) call.hidden = true;
}

/** @param {KeyboardEvent} event A key going down or up. */
export function peelByKey({ type, key, repeat }) {
  if (type === "keyup") return void heldKeys.delete(key);
  if (!waiting || grip || (repeat && !heldKeys.has(key))) return;
  if (key === "Enter" || key === " ") return waiting.turnOver();
  if (!KEY_WAYS[key]) return;
  heldKeys.add(key);
  // Two arrows that are held together lift a corner.
  const [x, y] = [0, 1].map((axis) =>
    Math.sign([...heldKeys].reduce((sum, held) => sum + (KEY_WAYS[held]?.[axis] ?? 0), 0)),
  );
  if (!x && !y) return;
  const next = fold.stepped({ x, y }, repeat ? HELD_KEY_STEP : KEY_STEP);
  foldTo(next, next.way === fold.way && !repeat);
  if (fold.fraction >= TURNS_AT) waiting.turnOver();
}

/**
 * @param {PointerEvent} event
 * @returns {Vector} Where it is on the card.
 */
function placeOf({ clientX, clientY }) {
  const { left, top, width, height } = card.getBoundingClientRect();
  return { x: (clientX - left) / width - 0.5, y: (clientY - top - height / 2) / width };
}

// A drag may start beside the card, since a finger takes an edge from outside it.
one("#squeeze").addEventListener("pointerdown", (press) => {
  const target = /** @type {Element} */ (press.target);
  if (!waiting || grip || press.button || target.closest("#show-all")) return;
  grip = { press };
  tapped = card.contains(target);
  card.setPointerCapture(press.pointerId);
});
card.addEventListener("pointermove", (event) => {
  if (event.pointerId !== grip?.press.pointerId) return;
  const [from, to] = [placeOf(grip.press), placeOf(event)];
  const drag = { x: to.x - from.x, y: to.y - from.y };
  if (!grip.fold && Math.hypot(drag.x, drag.y) * card.clientWidth <= TAP_SLOP_PX) return;
  tapped = false;
  grip.fold ??= fold.grabbed(from, drag);
  foldTo(grip.fold.dragged(drag));
});
for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  window.addEventListener(type, (event) => {
    if (event.pointerId !== grip?.press.pointerId) return;
    grip = undefined;
    if (fold.fraction >= TURNS_AT) waiting?.turnOver();
  });
}
card.addEventListener("click", (event) => (tapped || !event.detail) && waiting?.turnOver());
// A key that is let go in another window sends no keyup here.
window.addEventListener("blur", () => heldKeys.clear());
