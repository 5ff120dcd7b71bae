/**
 * The reasons why a deal that replays correctly may still not count as verified. Each can happen on an honest site, so
 * none raises an alarm. But a dishonest site could use each to choose cards or keep Coins. No DOM.
 */

import { _ } from "../../words.js";
import { followShoes } from "./shoe-chain.js";

/** @typedef {"seed" | "gap" | "shoe" | "winners" | "turnedDown" | "balance" | "rebate"} Doubt */

/**
 * @param {import("./notebook.js").SeenSeedPair} seen
 * @param {ReturnType<typeof followShoes>} [links] Those of all the player's notes, since a shoe outlasts a seed pair.
 * @returns {(Doubt | undefined)[]} The gravest doubt about each of its deals, in the order of the notes.
 */
export function doubtsAbout(seen, links = followShoes([seen])) {
  const { deals, dropped, chosenHere, undealt } = seen;
  // A site that skips to a nonce it likes has chosen every later deal too, so doubt all the deals after a gap.
  const nonces = deals.map((deal) => deal.nonce).sort((one, other) => one - other);
  const firstGap = nonces.find((nonce, index) => nonce !== dropped + index) ?? Infinity;
  return deals.map((deal) => {
    const { nonce, balanceOff, rebateOff } = deal;
    if (!chosenHere) return "seed";
    if (!(nonce < firstGap)) return "gap";
    if (links.get(deal)?.chained === false) return "shoe";
    if (deal.winnersTrusted) return "winners";
    if (undealt.some((bet) => bet.nonce === nonce)) return "turnedDown";
    if (balanceOff) return "balance";
    return rebateOff ? "rebate" : undefined;
  });
}

/** @type {(doubt: Doubt) => string} */
export const explainDoubt = (doubt) =>
  ({
    seed: _(
      "This browser has no note of choosing a new secret for you, so it cannot vouch that the house did not pick the cards.",
    ),
    gap: _(
      "Earlier deals from the same secrets were played elsewhere, cut off or skipped. A house that skips deals can choose the cards that follow.",
    ),
    shoe: _(
      "Earlier hands at this table were not seen here, so the cards left in the shoe are the site’s word. Once the envelope is open, your next shoe can be verified.",
    ),
    winners: _(
      "Your system chose from earlier winners of the shoe that this browser had not seen, so those are the site’s word.",
    ),
    turnedDown: _("Another bet on the same cards was refused or never answered. The house knew those cards."),
    balance: _("Your balance changed by more or less than this deal won or lost, and the site gave no reason."),
    rebate: _("No Edge Rebate was paid, and this browser did not see the day’s allowance being used up."),
  })[doubt];
