/** The witness of one auto-bet run. Every reply passes through it before it is shown. It touches no page. */

import { signed } from "../../amounts.js";
import { oneOf, optional, plainText, recordOf, textLike } from "../verify/shapes.js";
import { insistOnNumbers, only } from "./fragments.js";
import { RunStakes } from "./run-stakes.js";
import { readStep } from "./steps.js";
import { readPlan } from "./typed-plan.js";

/**
 * @typedef {{type: "dealt", beats: HTMLTemplateElement[], stakes: Record<string, number>, beads: ReturnType<typeof readStep>["beads"]}} Step
 * @typedef {{type: "stopped" | "refused" | "lost" | "unreadable", html?: string, detail?: string, turnedAway?: string}} Ending
 */

const words = optional(plainText);
const ending = recordOf({ type: oneOf(["stopped", "refused", "lost"]), html: words, detail: words, turnedAway: words });

const shoeSoFar = recordOf({ shoe_winners: textLike("a shoe's winners", /^[BPT]*$/) });

export class RunWitness {
  /** @type {typeof import("./system-choices.js").readSystem | undefined} The page sets it if the form holds a system. */
  readSystem;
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
    const { stakes, isSatOut } = this.#stakes?.next() ?? { stakes: this.plan.base, isSatOut: false };
    const amounts = Object.values(stakes);
    const total = amounts.reduce((sum, cents) => sum + cents, 0);
    // The site is right to turn down stakes that break its limits, so those count as no bet.
    const isPlayable = total <= this.witness.shown.balanceCents && Math.max(...amounts) <= this.plan.maxStakeCents;
    const commitment = String(this.plan.form.get("server_seed_hash"));
    return this.witness.placeBet(isPlayable ? stakes : {}, { commitment, most, isFree: isSatOut });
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
    const { beats, last, deals, balances, beads } = readStep(bet, reply, this.beatsIn);
    const profitCents = deals.reduce((sum, deal) => sum + deal.net, this.#profitCents);
    const progress = only(beats[beats.length - 1].content, "[data-into=run-progress]");
    insistOnNumbers(progress, "The run's net", [signed(profitCents)], /[-+−]?[\d,]+\.\d+/g);
    this.#profitCents = profitCents;

    this.#stakes ??= this.#startStakes();
    const [{ choices }, { shoe }] = [this.#stakes, deals[0]];
    if (choices && shoe) {
      const notes = this.witness.notebook.seedPairs().flatMap((seen) => seen.deals);
      choices.catchUp(shoe, shoeSoFar(reply).shoe_winners, notes);
    }
    const noted = this.#stakes.follow(deals, balances).map((deal, index) => ({ ...deal, balance: balances[index] }));
    this.witness.noteDeals(bet, noted, last, changeAnnounced);
    const stakes = Object.fromEntries(Object.entries(last.deal.paid).map(([spot, [stake]]) => [spot, stake]));
    return { type: "dealt", beats, stakes, beads };
  }

  #startStakes() {
    const { form, base } = this.plan;
    const system = this.readSystem?.(readPlan(form), String(form.get("system")), this.witness.table);
    return new RunStakes(base, system?.plan ?? readPlan(form), system?.choices);
  }
}
