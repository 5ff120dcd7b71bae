/** Draws chips on the spots, and pays or sweeps them. */

import { formatCoins } from "../amounts.js";
import { all, make, one } from "../dom.js";
import { chipsFor } from "./layout.js";
import { prefersStillness, towards } from "./stage/pace.js";

const MAX_PILE_HEIGHT = 6;
const trayChips = new Map(all(".tray .chip").map((chip) => [Number(chip.dataset.chip), chip]));
export const CHIPS_CENTS = [...trayChips.keys()];

/** @type {(cents: number) => HTMLElement} */
function pileOf(cents) {
  const chips = chipsFor(Math.max(cents, CHIPS_CENTS[0]), CHIPS_CENTS).slice(0, MAX_PILE_HEIGHT);
  const discs = chips.map((chipCents, level) => {
    const disc = /** @type {HTMLElement} */ (trayChips.get(chipCents)?.cloneNode(true));
    disc.style.setProperty("--level", String(level));
    return disc;
  });
  return make("span", { class: "pile", "aria-hidden": "true" }, ...discs);
}

/**
 * @param {number} cents
 * @returns {HTMLElement} The total, for the face of the top chip. Whole Coins show no cents, so that it fits.
 */
function stakeTag(cents) {
  const shown = formatCoins(cents).replace(/\.00$/, "");
  const zeros = make("span", { class: "unseen" }, formatCoins(cents).slice(shown.length));
  return make("span", { class: "tag", "data-length": String(shown.length) }, shown, zeros);
}

/**
 * @param {import("./layout.js").Stakes} stakes
 * @param {import("./stage/pace.js").Pace} pace
 */
export function drawStakes(stakes, pace) {
  for (const spot of all("[data-spot]")) {
    const cents = stakes[spot.dataset.spot ?? ""] ?? 0;
    const before = Number(spot.dataset.stakeCents ?? 0);
    spot.dataset.stakeCents = String(cents);
    if (cents === before) continue;
    const stack = one(".stack", spot);
    stack.replaceChildren();
    if (!cents) continue;
    const pile = pileOf(cents);
    spot.style.setProperty("--top-level", String(pile.childElementCount - 1));
    stack.append(pile, stakeTag(cents));
    if (cents > before)
      void pace.move(pile, [{ transform: "translateY(-9px) scale(1.12)" }, { transform: "none" }], 140);
  }
}

/**
 * Animate the piles to the dealer or the balance. They leave their stacks first, so that new bets can be placed.
 * @param {import("./stage/pace.js").Pace} pace
 */
export function settleChips(pace) {
  if (pace.isInstant || prefersStillness()) return;
  for (const glow of all(".glow")) void pace.move(glow, [{ opacity: 0 }, { opacity: 1 }], 400);
  const [dealer, purse] = [one("#dealer-line"), one("#purse .balance")];
  for (const spot of all("[data-spot]:has(.stack .pile)")) {
    const pile = spot.appendChild(one(".stack .pile", spot));
    const payoutCents = Number(one("[data-payout-cents]", spot).dataset.payoutCents);
    const winningsCents = payoutCents - Number(spot.dataset.stakeCents);
    if (!payoutCents) {
      void carry(pile, [{ transform: "none" }], 0.45, dealer, 900, pace);
      continue;
    }
    if (winningsCents > 0) {
      const winnings = spot.appendChild(pileOf(winningsCents));
      const beside = "translate(-45%, -12%)";
      const paid = [
        { transform: towards(winnings, dealer), opacity: 0 },
        { transform: beside, opacity: 1, offset: 0.25 },
      ];
      void carry(winnings, paid, 0.7, purse, 1700, pace);
    }
    void carry(pile, [{ transform: "none" }], 0.7, purse, 1700, pace);
  }
}

/**
 * @param {HTMLElement} pile
 * @param {{transform: string, opacity?: number, offset?: number}[]} opening The first keyframes. The pile waits at the
 *   last.
 * @param {number} leavesAt The fraction of the time after which it leaves.
 * @param {Element} destination
 * @param {number} ms
 * @param {import("./stage/pace.js").Pace} pace
 */
async function carry(pile, opening, leavesAt, destination, ms, pace) {
  const waiting = { transform: opening.at(-1)?.transform, opacity: 1, offset: leavesAt };
  const gone = { transform: `${towards(pile, destination)} scale(0.5)`, opacity: 0 };
  await pace.move(pile, [...opening, waiting, gone], ms, "ease-in-out");
  pile.remove();
}
