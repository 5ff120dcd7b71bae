/** Reads seed pairs and solo deals strictly. It reads attributes, since page translation may rewrite text. */

import { one } from "../../dom.js";
import { flag, hex64, oneOf, plainText, recordOf, ShapeError, textLike, wholeNumber } from "../verify/shapes.js";
import { readFelt } from "./felt.js";
import { insist, numberIn, only } from "./fragments.js";

export const clientSeed = textLike("a client seed", /^[^\p{Cc}\p{Cs}]{1,64}$/u);
export const winner = oneOf(["player", "banker", "tie"]);
export const bead = recordOf({ id: plainText, winner, player_pair: flag, banker_pair: flag });
const seedPair = recordOf({ commitment: hex64, next: hex64, clientSeed, nonce: wholeNumber() });

/** @type {(text: string | undefined) => unknown} */
export function parseJson(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    throw new ShapeError("The evidence", "JSON");
  }
}

/** @returns {import("./notebook.js").ShownSeedPair} */
export function shownSeedPair() {
  return seedPair(parseJson(one("[data-seed-pair]").dataset.seedPair));
}

/**
 * @param {HTMLTemplateElement | undefined} beat Not yet shown.
 * @returns {import("./notebook.js").ShownSeedPair | undefined} The seed pair that the beat will show, if any.
 */
export function seedPairIn(beat) {
  const seeds = beat?.content.querySelector("[data-into=seeds]");
  if (!seeds) return undefined;
  const shown = seedPair(parseJson(only(seeds, "[data-seed-pair]").dataset.seedPair));
  const texts = [...seeds.querySelectorAll("dd")].map((each) => each.textContent).join("\n");
  insist(texts === [shown.commitment, shown.next, shown.clientSeed, shown.nonce].join("\n"), "The seeds", "as noted");
  return shown;
}

/**
 * @param {HTMLElement | null | undefined} answer The element in which the site acknowledges a rotation, if it does.
 * @returns {{offerId: string, shown: import("./notebook.js").ShownSeedPair} | undefined}
 */
export function shownRotation(answer) {
  const { rotated, offer = "" } = answer?.dataset ?? {};
  return rotated ? { offerId: offer, shown: seedPair(parseJson(rotated)) } : undefined;
}

/** @param {HTMLTemplateElement[]} beats A solo deal's. */
export function readDeal(beats) {
  const { balanceCents, shoe, ...felt } = readFelt(beats);
  const last = beats[beats.length - 1];
  const deal = { ...felt, shoe: shoe ?? undefined, nonce: wholeNumber()(numberIn(last, "data-used-nonce")) };
  const [mark, shown] = [bead(parseJson(last.dataset.bead)), seedPairIn(last)];
  insist(shown && balanceCents !== null && mark.winner === felt.winner, "A deal", "with its seeds, balance and bead");
  return { deal, bead: mark, seedPair: shown, balanceCents };
}
