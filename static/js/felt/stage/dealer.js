/**
 * Animates a deal. The server sends it as beats: one `<template>` for each card, each decision and the verdict. This
 * module only times them.
 */

import { all, make, one } from "../../dom.js";
import { announce } from "./announcer.js";
import { towards } from "./pace.js";
import { playSound } from "./sound.js";

/** @typedef {import("./pace.js").Pace} Pace */
/** @typedef {{side: string, peel: (face: Element, pace: Pace) => Promise<void>}} Squeeze */

const OPENING_CARDS = 4;
// The sweep fills the wait for the server's answer, so it is no longer than a phone's round trip.
const SWEEP_MS = 150;
const RESTING = "rotate(var(--turn))";
const EDGE_ON = `${RESTING} scale(0, 1.08)`;

/**
 * At a table whose shoe runs down, shoe.js fills these in.
 * @typedef {object} ShoeRitual
 * @property {(verdict: HTMLTemplateElement, pace: Pace) => Promise<void>} [begin] Awaited before a hand's first card.
 * @property {() => void} [draw] Called as a card leaves the shoe.
 * @property {(beat: HTMLTemplateElement) => void} [follow] Called once a verdict or an update has been swapped in.
 */
/** @type {ShoeRitual} */
export const shoeRitual = {};

/** @type {(html: string) => HTMLTemplateElement[]} */
export function beatsIn(html) {
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  return all("template[data-beat]", parsed.content);
}

/**
 * Swap each of a beat's fragments into the element that it names. A room lacks some of those elements.
 * @param {HTMLTemplateElement} beat
 */
export function swapIn(beat) {
  for (const fragment of all("[data-into]", beat.content)) {
    const target = document.getElementById(fragment.dataset.into ?? "");
    if (!target) continue;
    const html = fragment.innerHTML.trim();
    // htmx's swap is slow on a phone, so it is used only to wire up requests and to keep the focus.
    if (html.includes(" hx-") || target.contains(document.activeElement)) {
      htmx.swap(target, html, { swapStyle: "innerHTML", swapDelay: 0, settleDelay: 0 });
    } else target.innerHTML = html;
  }
  if (beat.dataset.shoe) shoeRitual.follow?.(beat);
}

/**
 * Send the last deal's cards to the discard holder. Its verdict goes at once.
 * @param {Pace} pace
 */
export async function sweepStage(pace) {
  for (const part of all("[data-swept]:not(.slot)")) part.replaceChildren();
  const cards = all(".slot .card");
  // All the cards are measured before any is changed, so that the page is laid out only once.
  const ways = pace.isInstant ? [] : cards.map((card) => towards(card, one(".discard")));
  const sweeps = cards.map(async (card, index) => {
    card.removeAttribute("data-card");
    card.setAttribute("aria-hidden", "true");
    if (!pace.isInstant) {
      const away = { transform: `${ways[index]} rotate(-9deg) scale(0.55)`, opacity: 0 };
      await pace.move(card, [{ transform: RESTING }, { opacity: 1, offset: 0.7 }, away], SWEEP_MS, "ease-in");
    }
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
  const verdict = beats.at(-1);
  if (verdict?.dataset.shoe) await shoeRitual.begin?.(verdict, pace);
  for (const beat of squeeze ? await dealFaceDown(beats, pace, squeeze.side) : beats) {
    if (beat.dataset.beat === "verdict") return showVerdict(beats, pace);
    if (beat.dataset.beat === "card") await showCard(beat, pace, squeeze);
    else swapIn(beat);
    // A squeeze waits for the player, so there is time to hear each line.
    if (squeeze) announce(one("#dealer-line").textContent);
    if (pace.isInstant) continue;
    if (beat.dataset.beat === "card") await pace.wait(110);
    else await (pace.isStepped ? waitForPlayer(pace) : pace.wait(800));
  }
}

/**
 * Wait for a press of Next or a tap anywhere on the game, unless the player skips to the verdict.
 * @param {Pace} pace
 */
async function waitForPlayer(pace) {
  const next = one("#next-step");
  announce(one("#dealer-line").textContent);
  next.hidden = false;
  next.focus({ preventScroll: true });
  await new Promise((resolve) => {
    one("#game").addEventListener("click", resolve, { capture: true, once: true });
    pace.skipSignal.addEventListener("abort", resolve);
  });
  if (next.matches(":focus")) one("#deal").focus({ preventScroll: true });
  next.hidden = true;
}

/**
 * List the dealer's decisions and closing line under the table, where they stay until the next hand.
 * @param {HTMLTemplateElement[]} beats
 */
function keepReasons(beats) {
  const lines = beats.flatMap((beat) => (beat.dataset.side ? [] : all("[data-into=dealer-line]", beat.content)));
  document.querySelector("#reasons")?.replaceChildren(...lines.map((line) => make("li", {}, line.textContent)));
}

/**
 * Deal four cards face down. As at a real table the other hand opens first, to give the squeeze something to beat.
 * @param {HTMLTemplateElement[]} beats
 * @param {Pace} pace
 * @param {string} side
 * @returns {Promise<HTMLTemplateElement[]>} The beats in the order in which their cards now turn.
 */
export async function dealFaceDown(beats, pace, side) {
  const opening = beats.slice(0, OPENING_CARDS);
  for (const beat of opening) await flyIn(slotOf(beat), pace);
  opening.sort((first, second) => Number(first.dataset.side === side) - Number(second.dataset.side === side));
  return [...opening, ...beats.slice(OPENING_CARDS)];
}

/** @type {(beat: HTMLTemplateElement) => HTMLElement} */
function slotOf(beat) {
  return one(`#${one("[data-into^=slot]", beat.content).dataset.into}`);
}

/**
 * @param {HTMLElement} slot
 * @param {Pace} pace
 * @returns {Promise<Element>} The card, face down.
 */
async function flyIn(slot, pace) {
  const nextCard = one("#shoe .card");
  // Measure first, or the new card would make the page be laid out twice.
  const inShoe = `${towards(slot, nextCard)} rotate(9deg) scale(${nextCard.clientWidth / slot.clientWidth})`;
  const back = slot.appendChild(/** @type {Element} */ (nextCard.cloneNode(true)));
  if (!pace.isInstant) playSound("slide");
  shoeRitual.draw?.();
  await pace.move(back, [{ transform: inShoe }, { transform: RESTING }], 270, "cubic-bezier(0.2, 0.7, 0.3, 1)");
  return back;
}

/**
 * @param {HTMLTemplateElement} beat
 * @param {Pace} pace
 * @param {Squeeze} [squeeze]
 */
export async function showCard(beat, pace, squeeze) {
  const peel = squeeze?.side === beat.dataset.side && !pace.skipSignal.aborted ? squeeze?.peel : undefined;
  if (pace.isInstant && !peel) return swapIn(beat);

  const slot = slotOf(beat);
  const back = slot.querySelector(".card-back") ?? (await flyIn(slot, pace));
  if (peel) {
    back.classList.add("in-hand");
    await peel(one(".card", beat.content), pace);
  }
  await pace.move(back, [{ transform: RESTING }, { transform: EDGE_ON }], 80, "ease-in");

  swapIn(beat);
  playSound("turn");
  void pace.move(one(`#points-${beat.dataset.side}`), [{ transform: "scale(1.35)" }, { transform: "none" }], 220);
  await pace.move(one(".card", slot), [{ transform: EDGE_ON }, { transform: RESTING }], 110);
}

/**
 * @param {HTMLTemplateElement[]} beats
 * @param {Pace} pace
 */
export function showVerdict(beats, pace) {
  const beat = beats[beats.length - 1];
  keepReasons(beats);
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
 * Let Escape, or a tap on `area`, skip to the verdict.
 * @param {HTMLElement} area
 * @param {Pace} pace
 * @param {{byTap?: boolean}} [how] A squeeze turns taps off, so that a tap beside the card does not end it.
 * @returns {() => void} A function that stops listening.
 */
export function allowSkipping(area, pace, { byTap = true } = {}) {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };

  /** @param {MouseEvent} event */
  function tapped(event) {
    const target = /** @type {Element} */ (event.target);
    if (target.closest(".tools, .tray, .stop, .reminder")) return;
    // The click stops here, or its target would take it as a bet once the deal has ended.
    event.stopPropagation();
    const secondOfDoubleClick = event.detail === 2 && target.closest(".button");
    if (!secondOfDoubleClick && !pace.isStepped) pace.skip();
  }

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    if (event.key === "Escape" && !document.querySelector("dialog:modal")) pace.skip();
  }

  if (byTap) area.addEventListener("click", tapped, options);
  document.addEventListener("keydown", pressed, options);
  return () => listening.abort();
}
