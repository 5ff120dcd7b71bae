/** Plays a transcript to the real witness, as the table, /fairness and a deal's page would. */

import { checkOwnDeal, findingOf } from "../../../../static/js/history/checks.js";
import { checkShoe } from "../../../../static/js/history/shoe-checks.js";
import { doubtsAbout } from "../../../../static/js/proof/witness/doubts.js";
import { judgeSeedPairs } from "../../../../static/js/proof/witness/judge.js";
import { noteOffer } from "../../../../static/js/proof/witness/offers.js";
import { RunWitness } from "../../../../static/js/proof/witness/run-witness.js";
import { followShoes } from "../../../../static/js/proof/witness/shoe-chain.js";
import { hearFreeHands } from "../../../../static/js/proof/witness/steps.js";
import { TableWitness } from "../../../../static/js/proof/witness/table-witness.js";
import { useFreshStorage } from "../memory-storage.js";
import { beatsOf, parse } from "./html-mutants.js";

const BATCH_DEALS = 100;
const AFTER_PLAY = ["reveal", "prove", "proveShoe"];

/** Most messages of a mutant are the honest ones, and parsing is what takes the time. */
function remembering(read) {
  const recent = new Map();
  return (html) => {
    const found = recent.get(html) ?? read(html);
    recent.delete(html);
    recent.set(html, found);
    if (recent.size > 12) recent.delete(recent.keys().next().value);
    return found;
  };
}
const [beatsIn, pageOf] = [remembering(beatsOf), remembering(parse)];

/** How the browser makes each move and hears its answer. A move returns the beats that it shows of a deal. */
const MOVES = {
  rotate({ witness }, { seed, answer }) {
    const offer = noteOffer(witness.shown.seedPair.next, seed);
    const beats = beatsIn(String(answer));
    const acknowledged = beats.filter((beat) => beat.dataset.offer === "OFFER");
    for (const beat of acknowledged) beat.dataset.offer = offer;
    witness.hearUpdate(beats);
    for (const beat of acknowledged) beat.dataset.offer = "OFFER";
  },
  deal({ witness }, { stakes, answer }) {
    const beats = beatsIn(String(answer));
    if (witness.hearAnswer(witness.placeBet(stakes), beats, false)) return beats;
  },
  step(browser, { form, base, asked, answer }) {
    const plan = { form: new URLSearchParams(form), base, maxStakeCents: 10_000_000 };
    if (asked.type === "start") browser.run = new RunWitness(browser.witness, plan, beatsIn);
    const heard = browser.run?.hear(browser.run.placeBet(asked.instant ? BATCH_DEALS : 1), answer, false);
    if (heard?.type === "dealt") return heard.beats;
    browser.run = undefined;
    if (heard?.html) browser.witness.hearUpdate(beatsIn(heard.html));
  },
  freeHands({ witness }, { most, answer }) {
    const heard = { reply: answer, beatsIn, changeAnnounced: false };
    return hearFreeHands(witness, witness.placeBet({}, { most }), heard)?.beats;
  },
  /** Rotate on /fairness, and open the table again. */
  comeBack(browser, { seed, answer }) {
    const { notebook, shown } = browser.witness;
    notebook.sawRotation({ offerId: noteOffer(shown.seedPair.next, seed), shown: answer.seedPair });
    browser.witness = browser.sit(answer);
  },
  proveShoe(browser, { answer }) {
    browser.shoeProof = checkShoe(JSON.stringify(answer), browser.judged);
  },
  reveal(browser, { answer }) {
    browser.judged = judgeSeedPairs(browser.witness.notebook.seedPairs(), answer);
  },
  prove(browser, { answer }) {
    const { shown, checks } = checkOwnDeal(pageOf(String(answer)), browser.judged);
    if (findingOf(checks).finding === "verified") browser.proved = { nonce: shown.claim.nonce, beats: shown.beats };
  },
};

/**
 * Returns `verified`, the notes of the deals that /fairness calls so; `felts`, the beats that each move showed;
 * `proved`, the deal if its page calls it verified; the `shoeProof` of a shoe's page; all that the witness `said` at the table; and
 * the `alarms` on /fairness.
 */
export function play({ table, start, moves }) {
  useFreshStorage();
  const said = [];
  const say = (text) => text && said.push(text);
  let isAlarmed = false;
  const alarm = (text) => {
    isAlarmed = true;
    say(text);
  };
  const sit = (shown) => {
    const witness = new TableWitness({ owner: "ana", table }, shown, { alarm, remark: say });
    witness.notebook.followShoes = followShoes;
    return witness;
  };
  const browser = { sit, witness: sit(start) };
  // A player who hears an alarm stops playing, and goes to see the report.
  const felts = moves.map((move) =>
    isAlarmed && !AFTER_PLAY.includes(move.move) ? undefined : MOVES[move.move](browser, move),
  );
  const sound = browser.judged.filter(({ alarms, verified }) => verified && !alarms.length);
  const links = followShoes(browser.judged.map(({ seen }) => seen));
  const verified = sound.flatMap(({ seen }) => {
    const doubts = doubtsAbout(seen, links);
    return seen.deals.filter((_deal, index) => !doubts[index]);
  });
  const alarms = browser.judged.flatMap((judgement) => judgement.alarms);
  return { verified, felts, proved: browser.proved, shoeProof: browser.shoeProof, said, alarms };
}
