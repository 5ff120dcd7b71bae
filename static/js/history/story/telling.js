/** Tells a deal's story. Each sentence that vouches for something is shown only if this browser found it true. */

import { all, one } from "../../dom.js";
import { sha256Hex } from "../../proof/verify/sha256.js";
import { failed, showChecks, showFinding } from "../../proof/witness/finding.js";
import { _ } from "../../words.js";
import { findingOf } from "../checks.js";
import { offerCheating } from "./cheat.js";
import { compare } from "./comparison.js";
import { cardFace, showHands, showOpenedPrint, showPrint } from "./drawing.js";

export const pageClaim = () => JSON.parse(one("#claim").textContent);

/** @param {string} name Something that was found true. */
function say(name) {
  for (const part of all(`[data-when="${name}"]`)) part.hidden = false;
  for (const part of all(`[data-unless="${name}"]`)) part.hidden = true;
}

/**
 * Tell what happened before the deal.
 * @param {string} commitment From this browser's notes if it has them, and otherwise the site's.
 * @param {string} clientSeed
 * @param {{kept: boolean, added: boolean}} [notes] Whether they hold the commitment, and show the player adding a
 *   secret. The example has none.
 */
export function tellSealing(commitment, clientSeed, notes) {
  showPrint("kept", commitment);
  showPrint("second", sha256Hex(clientSeed));
  for (const digits of all("[data-kept-digits]")) digits.textContent = commitment;
  for (const [name, isSo] of Object.entries(notes ?? {})) say(isSo ? name : `not-${name}`);
}

/**
 * @param {import("./comparison.js").Opened} deal
 * @param {string} commitment
 */
export function tellOpening(deal, commitment) {
  const compared = compare(deal, commitment);
  showOpenedPrint(one(".chapters"), compared);
  // The dealt cards are drawn again, so that the page shows the very cards that were checked.
  for (const [name, hands] of Object.entries({ dealt: deal.hands, "worked-out": compared.workedOut })) {
    showHands(
      name,
      hands.map((cards) => cards.map(cardFace)),
    );
  }
  say(compared.printsMatch ? "prints-match" : "prints-differ");
  say(compared.cardsMatch ? "cards-match" : "cards-differ");
  if (compared.printsMatch && compared.cardsMatch) offerCheating(deal, commitment);
}

/** @param {import("../../proof/witness/finding.js").Check[]} checks A judge's. They alone decide the headline. */
export function tellFinding(checks) {
  /** @type {(wanted: string) => string[]} */
  const texts = (wanted) => checks.filter(({ result }) => result === wanted).map(({ text }) => text);
  const found = findingOf(checks);
  const notes = {
    verified: [_("The house could not have picked these cards, and it paid what the rules give. Here is why.")],
    partial: [_("No check failed, but that is not a full proof."), ...texts("unknown")],
    alarm: texts("failed"),
  }[found.finding];
  showChecks(checks);
  showFinding({ ...found, notes: [...new Set(notes)].join(" ") });
}

export function tellUnreadable() {
  tellFinding([failed(_("The page’s account of this deal is malformed or at odds with itself."))]);
}
