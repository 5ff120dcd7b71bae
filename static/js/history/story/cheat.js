/** "Try to cheat" works on a copy of the deal. It never reaches the witness, so it cannot raise or store an alarm. */

import { all, make, one } from "../../dom.js";
import { randomHex } from "../../random.js";
import { _ } from "../../words.js";
import { compare } from "./comparison.js";
import { cardFace, showHands, showOpenedPrint } from "./drawing.js";

/**
 * @param {import("./comparison.js").Opened} honest A deal that passes both comparisons.
 * @param {string} commitment
 */
export function offerCheating(honest, commitment) {
  const panel = one("#cheat");
  let copy = structuredClone(honest);

  function draw() {
    const compared = compare(copy, commitment);
    showOpenedPrint(panel, compared);
    const buttons = copy.hands.map((cards, side) =>
      cards.map((card, place) => {
        const isForged = card !== compared.workedOut[side][place];
        const button = make("button", { type: "button", "data-forged": String(isForged) }, cardFace(card));
        button.addEventListener("click", () => {
          changeCard(side, place);
          all("button", all("[data-side]", panel)[side])[place].focus();
        });
        return button;
      }),
    );
    showHands("forged", buttons);
    const caught = [
      !compared.printsMatch && _("Caught! Another secret has another fingerprint."),
      !compared.cardsMatch && _("Caught! The secrets do not give these cards."),
    ].filter(Boolean);
    const outcome = one("#cheat-outcome");
    outcome.dataset.caught = String(caught.length > 0);
    outcome.textContent = caught.join(" ") || _("Nothing is changed, so the check passes.");
  }

  /** @type {(side: number, place: number) => void} */
  function changeCard(side, place) {
    copy.hands[side][place] = (copy.hands[side][place] + 1) % 52;
    draw();
  }

  one("#change-card").addEventListener("click", () => changeCard(0, 0));
  one("#swap-secret").addEventListener("click", () => {
    copy.server_seed = randomHex(32);
    copy.hands = compare(copy, commitment).workedOut;
    draw();
  });
  one("#put-back").addEventListener("click", () => {
    copy = structuredClone(honest);
    draw();
  });
  draw();
  panel.hidden = false;
}
