/** Follows a shoe that runs down. The "shoe" event on the document gives its state before the next hand. */

import { all, one } from "../../dom.js";
import { cardsBurntBy, isLastHand, isSameShoe, shoeAfter } from "../../proof/verify/shoe.js";
import { shoeIn } from "../../proof/witness/fragments.js";
import { _ } from "../../words.js";
import { page } from "../page.js";
import { shoeRitual } from "./dealer.js";
import { burnLine, shuffleAndBurn } from "./new-shoe.js";
import { drawBurnCard, drawCardsLeft, drawShoe, tell } from "./shoe-state.js";

/** @typedef {import("../../proof/verify/shoe.js").Shoe} Shoe */

const CALL_MS = 1100;

let next = /** @type {Shoe} */ (page.shoe);
/** @type {number | undefined} This counts down while a hand is dealt. */
let cardsLeft;

/** @type {() => Shoe} The state before the next hand. */
export const shoeInPlay = () => next;

/** @param {string} words What the dealer calls, for the eye and for a screen reader. */
function call(words) {
  one("#dealer-line").textContent = words;
  tell(words);
}

/** @param {Shoe} shoe The state before the next hand. */
function showShoe(shoe) {
  const finished = shoe.number > next.number ? shoe.number - 1 : null;
  if (finished) tell(_("Shoe %(number)s is over. The next hand begins a new one.", { number: finished }));
  else if (isLastHand(page.table, shoe) && !isLastHand(page.table, next))
    call(_("The cut card is out. One more hand."));
  if (shoe.hand !== 2) drawBurnCard(null);
  next = shoe;
  cardsLeft = undefined;
  drawShoe(shoe, { isDealing: false });
  one(".felt").dataset.shoe = JSON.stringify(shoe);
  document.dispatchEvent(new CustomEvent("shoe", { detail: { shoe, finished } }));
}

/**
 * Do what comes before a hand's first card: shuffle and burn for the first hand of a shoe, or call the last.
 * @param {Shoe} shoe The hand's own state.
 * @param {import("./pace.js").Pace} pace
 */
export async function openHand(shoe, pace) {
  cardsLeft = shoe.cards_left;
  drawShoe(shoe, { isDealing: true });
  drawBurnCard(null);
  if (shoe.burn_card !== null) {
    tell(`${_("A new shoe is shuffled.")} ${burnLine(shoe.burn_card)}`);
    if (!pace.isInstant) await shuffleAndBurn(shoe.burn_card, pace);
    cardsLeft = shoe.cards_left - 1 - cardsBurntBy(shoe.burn_card);
    drawCardsLeft(cardsLeft);
    drawBurnCard(shoe.burn_card);
  } else if (isLastHand(page.table, shoe)) {
    call(_("This is the last hand of the shoe."));
    await pace.wait(CALL_MS);
  }
}

shoeRitual.begin = (verdict, pace) => openHand(/** @type {Shoe} */ (shoeIn(verdict)), pace);
shoeRitual.draw = () => cardsLeft && drawCardsLeft(--cardsLeft);
shoeRitual.follow = (beat) => {
  const shoe = /** @type {Shoe} */ (shoeIn(beat));
  if (beat.dataset.beat === "verdict") {
    const cards = all(".slot [data-card]").map((card) => Number(card.dataset.card));
    drawBurnCard(shoe.burn_card);
    showShoe(shoeAfter(page.table, shoe, cards));
  } else if (!isSameShoe(shoe, next)) showShoe(shoe);
};

// By this event every module has run, so none misses the first state.
document.addEventListener("DOMContentLoaded", () => showShoe(next));
