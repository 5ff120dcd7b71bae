/** Draws where the shoe stands: its number, the hand's, the cards left, the discards, and the dealer's calls. */

import { all, make, one } from "../../dom.js";
import { isLastHand, newShoe } from "../../proof/verify/shoe.js";
import { _ } from "../../words.js";
import { page } from "../page.js";

const SHOE_SIZE = newShoe(page.table).cards_left;
// A call stays in the live region for long enough to be spoken.
const CALL_KEPT_MS = 10_000;

/** @type {(shoe: import("../../proof/verify/shoe.js").Shoe, when: {isDealing: boolean}) => void} */
export function drawShoe(shoe, { isDealing }) {
  const hand = { number: shoe.hand };
  one("#shoe-number").textContent = _("Shoe %(number)s", { number: shoe.number });
  one("#hand-number").textContent = isDealing ? _("Hand %(number)s", hand) : _("Next: hand %(number)s", hand);
  one("#last-hand").hidden = !isLastHand(page.table, shoe);
  one("#new-shoe").hidden = shoe.hand > 1 || isDealing;
  drawCardsLeft(shoe.cards_left);
}

/** @param {number} number */
export function drawCardsLeft(number) {
  one("#cards-left").textContent = _("%(number)s cards left", { number });
  one(".stage-frame").style.setProperty("--dealt", String(1 - number / SHOE_SIZE));
}

/** @param {number | null} card It stays in sight for the whole of hand 1, so that no speed or skip hides it. */
export function drawBurnCard(card) {
  const place = one("#burnt");
  place.hidden = card === null;
  if (card === null) return;
  const index = one("svg", /** @type {HTMLTemplateElement} */ (one("#burn-index")).content).cloneNode(true);
  place.querySelector("svg")?.remove();
  const drawn = /** @type {HTMLElement} */ (place.appendChild(index));
  const [rank, suit] = [card % 13, Math.floor(card / 13)];
  const [rankPicture, suitPicture] = all("use", drawn);
  repoint(rankPicture, `rank-${rank}`);
  repoint(suitPicture, `suit-${suit}`);
  drawn.classList.toggle("red", suit === 1 || suit === 2);
  drawn.dataset.card = String(card);
  drawn.ariaLabel = `${rank < 9 ? rank + 2 : "JQKA"[rank - 9]} ${"♠♥♦♣"[suit]}`;
}

/** @type {(use: Element, picture: string) => void} Make a `<use>` show another picture from the same file. */
export function repoint(use, picture) {
  use.setAttribute("href", String(use.getAttribute("href")).replace(/#.*/, `#${picture}`));
}

/** @param {string} call For a screen reader. Calls have their own region, or a quick verdict would replace them. */
export function tell(call) {
  const line = one("#shoe-announcer").appendChild(make("p", {}, call));
  setTimeout(() => line.remove(), CALL_KEPT_MS);
}
