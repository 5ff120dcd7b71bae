/** Plays the server's beats on the stage. It times them; it works nothing out. */

import { all, one } from "../dom.js";
import { announce } from "./announcer.js";
import { towards } from "./pace.js";
import { playSound } from "./sound.js";

/** @typedef {import("./pace.js").Pace} Pace */
/** @typedef {{side: string, peel: (face: Element, pace: Pace) => Promise<void>}} Squeeze */

const RESTING = "rotate(var(--turn))";
const EDGE_ON = `${RESTING} scale(0, 1.08)`;

/**
 * Swap each of a beat's fragments into the element that it names.
 * @param {HTMLTemplateElement} beat
 */
export function swapIn(beat) {
  for (const fragment of all("[data-into]", beat.content)) {
    htmx.swap(`#${fragment.dataset.into}`, fragment.innerHTML.trim(), {
      swapStyle: "innerHTML",
      swapDelay: 0,
      settleDelay: 0,
    });
  }
}

/**
 * Send the last deal's cards to the discard holder. Its verdict goes at once.
 * @param {Pace} pace
 */
export async function sweepStage(pace) {
  for (const part of all("[data-swept]:not(.slot)")) part.replaceChildren();
  const sweeps = all(".slot .card").map(async (card) => {
    card.removeAttribute("data-card");
    card.setAttribute("aria-hidden", "true");
    const away = { transform: `${towards(card, one(".discard"))} rotate(-9deg) scale(0.55)`, opacity: 0 };
    await pace.move(card, [{ transform: RESTING }, { opacity: 1, offset: 0.7 }, away], 280, "ease-in");
    card.remove();
  });
  await Promise.all(sweeps);
}

/**
 * Play a deal through to its verdict.
 * @param {HTMLTemplateElement[]} beats
 * @param {Pace} pace
 * @param {Squeeze} [squeeze]
 */
export async function playBeats(beats, pace, squeeze) {
  for (const beat of beats) {
    if (beat.dataset.beat === "verdict") return showVerdict(beat, pace);
    if (beat.dataset.beat === "card") await dealCard(beat, pace, squeeze);
    else swapIn(beat);
    // A squeeze waits for the player, so there is time to hear each line.
    if (squeeze) announce(one("#dealer-line").textContent);
    if (!pace.isInstant) await pace.wait(beat.dataset.beat === "card" ? 110 : 800);
  }
}

/**
 * @param {HTMLTemplateElement} beat
 * @param {Pace} pace
 * @param {Squeeze} [squeeze]
 */
async function dealCard(beat, pace, squeeze) {
  const peel = squeeze?.side === beat.dataset.side && !pace.skipSignal.aborted ? squeeze?.peel : undefined;
  if (pace.isInstant && !peel) return swapIn(beat);

  const slot = one(`#${one("[data-into^=slot]", beat.content).dataset.into}`);
  const nextCard = one("#shoe .card");
  const back = slot.appendChild(/** @type {Element} */ (nextCard.cloneNode(true)));
  const inShoe = `${towards(slot, nextCard)} rotate(9deg) scale(${nextCard.clientWidth / slot.clientWidth})`;
  playSound("slide");
  await pace.move(back, [{ transform: inShoe }, { transform: RESTING }], 270, "cubic-bezier(0.2, 0.7, 0.3, 1)");
  if (peel) await peel(one(".card", beat.content), pace);
  await pace.move(back, [{ transform: RESTING }, { transform: EDGE_ON }], 80, "ease-in");

  swapIn(beat);
  playSound("turn");
  void pace.move(one(`#points-${beat.dataset.side}`), [{ transform: "scale(1.35)" }, { transform: "none" }], 220);
  await pace.move(one(".card", slot), [{ transform: EDGE_ON }, { transform: RESTING }], 110);
}

/**
 * @param {HTMLTemplateElement} beat
 * @param {Pace} pace
 */
function showVerdict(beat, pace) {
  swapIn(beat);
  announce(one("[data-announcement]", beat.content).textContent);
  const verdict = one(".verdict");
  const won = verdict.dataset.result === "win";
  playSound(won ? "win" : "rest");
  const arrival = [
    { opacity: 0, transform: won ? "scale(0.7)" : "none" },
    { opacity: 1, transform: "none" },
  ];
  void pace.move(verdict, arrival, 300, won ? "cubic-bezier(0.3, 1.6, 0.5, 1)" : "ease-out");
}

/**
 * Let a tap on `area`, or Escape, skip to the verdict.
 * @param {HTMLElement} area
 * @param {Pace} pace
 * @returns {() => void} Stops listening.
 */
export function skipOnTap(area, pace) {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  area.addEventListener(
    "click",
    (event) => {
      const target = /** @type {Element} */ (event.target);
      const secondOfDoubleClick = event.detail === 2 && target.closest(".button");
      if (!secondOfDoubleClick && !target.closest(".squeeze-card, .tools, .tray")) pace.skip();
    },
    options,
  );
  document.addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Escape" && !document.querySelector("dialog[open]")) pace.skip();
    },
    options,
  );
  return () => listening.abort();
}
