/** Reads what the page shows, so that the witness notes the very cards and figures that the player saw. */

import { all, one } from "../dom.js";

/** @returns {import("./notebook.js").Sight} */
export function shownPair() {
  return {
    commitment: one("[data-commitment]").textContent,
    next: one("[data-next-commitment]").textContent,
    clientSeed: one("[data-client-seed]").textContent,
  };
}

/**
 * @param {HTMLTemplateElement[]} beats
 * @param {string} table
 * @param {Record<string, number>} sent
 * @returns {import("./notebook.js").SeenDeal}
 */
export function shownDeal(beats, table, sent) {
  const last = beats[beats.length - 1];
  const { verdict: winner = "", rebated } = one("[data-verdict]", last.content).dataset;
  /** @param {string} side */
  const hand = (side) =>
    beats.filter((beat) => beat.dataset.side === side).map((beat) => Number(one(".card", beat.content).dataset.card));
  const paid = all("[data-payout-cents]", last.content).map((tag) => [
    tag.parentElement?.dataset.into?.replace("paid-", ""),
    [Number(tag.dataset.stakedCents), Number(tag.dataset.payoutCents)],
  ]);
  return {
    nonce: Number(last.dataset.usedNonce),
    table,
    sent,
    paid: Object.fromEntries(paid),
    hands: [hand("player"), hand("banker")],
    winner,
    rebated: rebated === "yes",
    net: Number(one("[data-net-cents]", last.content).dataset.netCents),
  };
}
