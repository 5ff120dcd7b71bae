/** Reads an answer that holds several deals and shows only the last: a run's step, or several free hands. */

import { listOf, plainText, recordOf, wholeNumber } from "../verify/shapes.js";
import { TABLES } from "../verify/tables.js";
import { bead, readDeal } from "./evidence.js";
import { insist } from "./fragments.js";
import { notedDeal } from "./notes.js";

/** @typedef {(html: string) => HTMLTemplateElement[]} BeatsIn */

const step = recordOf({
  html: plainText,
  unshown: listOf(notedDeal),
  balances: listOf(wholeNumber()),
  beads: listOf(bead),
});

/**
 * Throws a ShapeError.
 * @param {import("./table-witness.js").Bet} bet
 * @param {unknown} reply
 * @param {BeatsIn} beatsIn
 */
export function readStep({ table, most }, reply, beatsIn) {
  const { html, unshown, balances, beads } = step(reply);
  const beats = beatsIn(html);
  const last = readDeal(beats);
  const deals = [...unshown, { ...last.deal, table }];
  insist(deals.length <= most, "A step", "no longer than was asked");
  insist(balances.length === deals.length && beads.length === deals.length, "A step", "whole");
  // A step is settled in one transaction, so its nonces and balances must follow on without gaps.
  for (const [index, deal] of deals.entries()) {
    const follows = !index || balances[index] === balances[index - 1] + deal.net;
    const isInPlace = deal.table === table && deal.nonce === deals[0].nonce + index;
    insist(follows && isInPlace && beads[index].winner === deal.winner, "A step", "one deal after another");
  }
  return { beats, last, deals, balances, beads };
}

/**
 * Note the answer to a request for free hands, which was placed as `witness.placeBet({}, {most})`.
 * @param {import("./table-witness.js").TableWitness} witness
 * @param {import("./table-witness.js").Bet} bet
 * @param {{reply: unknown, beatsIn: BeatsIn, changeAnnounced: boolean}} answer
 * @returns {ReturnType<typeof readStep> | undefined} Nothing unless they may be shown.
 */
export function hearFreeHands(witness, bet, { reply, beatsIn, changeAnnounced }) {
  const read = witness.strictly(() => {
    const found = readStep(bet, reply, beatsIn);
    // A site that could stop where it liked would choose the cards of the next bet.
    const endsShoe = Number(found.last.deal.shoe?.cards_left) <= Number(TABLES.get(bet.table)?.cut);
    insist(found.deals.length === bet.most || endsShoe, "The free hands", "as many as were asked for");
    return found;
  });
  if (!read) return undefined;
  const noted = read.deals.map((deal, index) => ({ ...deal, sent: {}, balance: read.balances[index] }));
  witness.noteDeals(bet, noted, read.last, changeAnnounced);
  return read;
}
