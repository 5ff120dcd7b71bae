/** The witness of one auto-bet run. Every reply passes through it before it is shown. It touches no page. */

import { signed } from "../../amounts.js";
import { listOf, oneOf, optional, plainText, recordOf, wholeNumber } from "../verify/shapes.js";
import { bead, readDeal } from "./evidence.js";
import { insist, insistOnNumbers, only } from "./fragments.js";
import { notedDeal } from "./notes.js";
import { RunStakes } from "./run-stakes.js";
import { readPlan } from "./typed-plan.js";

/**
 * @typedef {{type: "dealt", beats: HTMLTemplateElement[], stakes: Record<string, number>, beads: ReturnType<typeof bead>[]}} Step
 * @typedef {{type: "stopped" | "refused" | "lost" | "unreadable", html?: string, detail?: string, turnedAway?: string}} Ending
 */

const words = optional(plainText);
const ending = recordOf({ type: oneOf(["stopped", "refused", "lost"]), html: words, detail: words, turnedAway: words });
const step = recordOf({
  html: plainText,
  unshown: listOf(notedDeal),
  balances: listOf(wholeNumber()),
  beads: listOf(bead),
});

export class RunWitness {
  /** @type {RunStakes | undefined} Made at the first deal, when the server has accepted the form. */
  #stakes;
  #profitCents = 0;

  /**
   * @param {import("./table-witness.js").TableWitness} witness
   * @param {{form: URLSearchParams, base: Record<string, number>, maxStakeCents: number}} plan
   * @param {(html: string) => HTMLTemplateElement[]} beatsIn
   */
  constructor(witness, plan, beatsIn) {
    this.witness = witness;
    this.plan = plan;
    this.beatsIn = beatsIn;
  }

  /**
   * Note a step before it is asked for.
   * @param {number} most How many deals it may have.
   */
  placeBet(most) {
    const stakes = this.#stakes?.nextStakes() ?? this.plan.base;
    const amounts = Object.values(stakes);
    const total = amounts.reduce((sum, cents) => sum + cents, 0);
    // The site is right to turn down stakes that break its limits, so those count as no bet.
    const isPlayable = total <= this.witness.shown.balanceCents && Math.max(...amounts) <= this.plan.maxStakeCents;
    const commitment = String(this.plan.form.get("server_seed_hash"));
    return this.witness.placeBet(isPlayable ? stakes : {}, { commitment, most });
  }

  /**
   * @param {import("./table-witness.js").Bet | undefined} bet None for the reply to Stop, which may deal nothing.
   * @param {any} reply
   * @param {boolean} changeAnnounced
   * @returns {Step | Ending}
   */
  hear(bet, reply, changeAnnounced) {
    const heard = this.witness.strictly(() => {
      if (bet && reply?.type === "dealt") return this.#hearStep(bet, reply, changeAnnounced);
      // When the site closes a socket without ending a run, `detail` is null.
      const read = ending({ ...reply, detail: reply?.detail ?? undefined });
      if (bet && (read.type !== "lost" || read.turnedAway)) this.witness.notebook.sawDeals(bet, []);
      return read;
    });
    return heard ?? { type: "unreadable" };
  }

  /** @type {(bet: import("./table-witness.js").Bet, reply: unknown, changeAnnounced: boolean) => Step} */
  #hearStep(bet, reply, changeAnnounced) {
    const { html, unshown, balances, beads } = step(reply);
    const beats = this.beatsIn(html);
    const last = readDeal(beats);
    const { table } = this.witness;
    const deals = [...unshown, { ...last.deal, table }];
    insist(deals.length <= bet.most, "A step", "no longer than was asked");
    insist(balances.length === deals.length && beads.length === deals.length, "A step", "whole");
    // A step is settled in one transaction, so its nonces and balances must follow on without gaps.
    for (const [index, deal] of deals.entries()) {
      const follows = !index || balances[index] === balances[index - 1] + deal.net;
      const isInPlace = deal.table === table && deal.nonce === deals[0].nonce + index;
      insist(follows && isInPlace && beads[index].winner === deal.winner, "A step", "one deal after another");
    }
    const profitCents = deals.reduce((sum, deal) => sum + deal.net, this.#profitCents);
    const progress = only(beats[beats.length - 1].content, "[data-into=run-progress]");
    insistOnNumbers(progress, "The run's net", [signed(profitCents)], /[-+−]?[\d,]+\.\d+/g);
    this.#profitCents = profitCents;

    this.#stakes ??= new RunStakes(this.plan.base, readPlan(this.plan.form));
    const noted = this.#stakes.follow(deals, balances).map((deal, index) => ({ ...deal, balance: balances[index] }));
    this.witness.noteDeals(bet, noted, last, changeAnnounced);
    const stakes = Object.fromEntries(Object.entries(last.deal.paid).map(([spot, [stake]]) => [spot, stake]));
    return { type: "dealt", beats, stakes, beads };
  }
}
