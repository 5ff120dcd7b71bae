/** Puts fingerprints and cards in their places on the page. */

import { all, one } from "../../dom.js";
import { drawFingerprint } from "./fingerprint.js";

/** @type {(name: string, hash: string, root?: ParentNode) => void} */
export function showPrint(name, hash, root = document) {
  for (const place of all(`[data-print="${name}"]`, root)) place.replaceChildren(drawFingerprint(hash));
}

/** @type {(root: ParentNode, compared: {fingerprint: string, printsMatch: boolean}) => void} */
export function showOpenedPrint(root, { fingerprint, printsMatch }) {
  showPrint("opened", fingerprint, root);
  one(".prints", root).dataset.match = String(printsMatch);
  one(".sign", root).textContent = printsMatch ? "=" : "≠";
}

/** @type {(card: number) => Node} */
export const cardFace = (card) =>
  one(`[data-card="${card}"]`, /** @type {HTMLTemplateElement} */ (one("#deck")).content).cloneNode(true);

/** @type {(name: string, hands: Node[][]) => void} */
export function showHands(name, hands) {
  for (const [side, place] of all(`[data-cards="${name}"] [data-side]`).entries()) {
    place.replaceChildren(...hands[side]);
  }
}
