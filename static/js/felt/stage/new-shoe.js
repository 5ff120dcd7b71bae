/** Animates the start of a shoe: the shuffle, the burn card, and the cards that it burns. */

import { make, one } from "../../dom.js";
import { cardsBurntBy } from "../../proof/verify/shoe.js";
import { _, ngettext } from "../../words.js";
import { towards } from "./pace.js";
import { repoint } from "./shoe-state.js";
import { playSound } from "./sound.js";

/** @typedef {import("./pace.js").Pace} Pace */

const RIFFLED_CARDS = 10;

/** @type {(burnCard: number) => string} */
export function burnLine(burnCard) {
  return ngettext(
    "The burn card counts %(count)s, so %(count)s card is burnt.",
    "The burn card counts %(count)s, so %(count)s cards are burnt.",
    cardsBurntBy(burnCard),
  );
}

/** @type {(burnCard: number, pace: Pace) => Promise<void>} */
export async function shuffleAndBurn(burnCard, pace) {
  const place = one("#stage").appendChild(make("div", { class: "new-shoe", "aria-hidden": "true" }));
  one("#dealer-line").textContent = _("A new shoe is shuffled.");
  await riffle(place, pace);
  place.classList.add("burning");
  place.style.setProperty("--burnt", String(cardsBurntBy(burnCard)));
  const turned = await drawInto(place, pace, 260);
  await pace.move(turned, [{ transform: "none" }, { transform: "scale(0, 1.08)" }], 90, "ease-in");
  turned.replaceChildren(one("#deck use").cloneNode());
  repoint(one("use", turned), `card-${burnCard}`);
  one("#dealer-line").textContent = burnLine(burnCard);
  if (!pace.isInstant) playSound("turn");
  await pace.move(turned, [{ transform: "scale(0, 1.08)" }, { transform: "none" }], 120);
  for (let burnt = 0; burnt < cardsBurntBy(burnCard); burnt++) await drawInto(place, pace, 70);
  await pace.wait(900);
  await moveAway(place, one(".discard"), pace);
  place.remove();
}

/** @type {(place: HTMLElement) => Element} */
const addBack = (place) => place.appendChild(/** @type {Element} */ (one("#shoe .card").cloneNode(true)));

/** @type {(place: HTMLElement, pace: Pace) => Promise<void>} */
async function riffle(place, pace) {
  const cards = Array.from({ length: RIFFLED_CARDS }, () => addBack(place));
  for (let round = 0; round < 2 && !pace.isInstant; round++) {
    playSound("slide");
    const falls = cards.map((card, index) => {
      const side = index % 2 ? 1 : -1;
      const apart = `translate(${side * 68}%, ${-index}px) rotate(${side * -12}deg)`;
      const held = [0.3, 0.35 + (index / RIFFLED_CARDS) * 0.45].map((offset) => ({ transform: apart, offset }));
      const fallen = { transform: "none", offset: held[1].offset + 0.2 };
      return pace.move(card, [{ transform: "none" }, ...held, fallen, { transform: "none" }], 520, "linear");
    });
    await Promise.all(falls);
  }
  await moveAway(place, one("#shoe"), pace);
  place.replaceChildren();
}

/** @type {(place: HTMLElement, pace: Pace, ms: number) => Promise<Element>} */
async function drawInto(place, pace, ms) {
  const card = addBack(place);
  await pace.move(card, [{ transform: `${towards(card, one("#shoe"))} scale(0.5)` }, { transform: "none" }], ms);
  return card;
}

/** @type {(place: HTMLElement, to: Element, pace: Pace) => Promise<unknown>} */
function moveAway(place, to, pace) {
  const moves = [...place.children].map((card) =>
    pace.move(
      card,
      [{ transform: "none" }, { transform: `${towards(card, to)} scale(0.5)`, opacity: 0 }],
      260,
      "ease-in",
    ),
  );
  return Promise.all(moves);
}
