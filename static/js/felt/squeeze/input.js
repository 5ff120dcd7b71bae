/** Blocks input to the rest of the page during a squeeze, where a stray tap or key would bet, deal or scroll. */

const PRESSES = ["pointerdown", "mousedown", "click", "auxclick", "contextmenu", "keydown", "keyup"];
const SCROLLS = ["wheel", "touchmove"];

/** @type {{surface: Element, onKey: (event: KeyboardEvent) => void} | undefined} */
let owner;
// Whether the latest press began during a squeeze. If so, its repeats and its click are blocked even afterwards.
let beganInSqueeze = false;

/** @param {Event} event */
function isForBrowser(event) {
  const { ctrlKey, metaKey, altKey, key = "" } = /** @type {KeyboardEvent} */ (event);
  return /^(key|wheel)/.test(event.type) && (ctrlKey || metaKey || altKey || /^F\d/.test(key));
}

/** @param {Event} event */
function intercept(event) {
  // A dialog that was opened before the first card came must still close.
  if (isForBrowser(event) || document.querySelector("dialog:modal")) return;
  const isKey = event instanceof KeyboardEvent;
  if (event.type === "pointerdown" || (isKey && event.type === "keydown" && !event.repeat)) beganInSqueeze = !!owner;
  const fromScript = event.type === "click" && !(/** @type {MouseEvent} */ (event).detail);
  if (!owner && (!beganInSqueeze || fromScript)) return;
  const onSurface = event.target instanceof Node && owner?.surface.contains(event.target);
  if (onSurface && ["pointerdown", "click"].includes(event.type)) return;
  if (event.cancelable) event.preventDefault();
  event.stopImmediatePropagation();
  if (isKey) owner?.onKey(event);
}

/**
 * Take all input, leaving only presses on `surface` to their listeners.
 * @param {Element} surface
 * @param {(event: KeyboardEvent) => void} onKey Hears every key go down and up, wherever the focus is.
 * @returns {() => void} A function that gives the input back.
 */
export function takeInput(surface, onKey) {
  const taker = { surface, onKey };
  owner = taker;
  document.documentElement.classList.add("squeezing");
  for (const type of SCROLLS) window.addEventListener(type, intercept, { capture: true, passive: false });
  return () => {
    if (owner !== taker) return;
    owner = undefined;
    document.documentElement.classList.remove("squeezing");
    for (const type of SCROLLS) window.removeEventListener(type, intercept, { capture: true });
  };
}

for (const type of PRESSES) window.addEventListener(type, intercept, { capture: true });
