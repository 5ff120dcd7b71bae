/** Lets Python's tests ask the JavaScript verifier: a JSON list of questions in, and one of answers out. */

import { readFileSync } from "node:fs";
import { replayDeal } from "../../../static/js/proof/verify/baccarat.js";
import { RunStakes } from "../../../static/js/proof/witness/run-stakes.js";
import { readSystem } from "../../../static/js/proof/witness/system-choices.js";
import { readPlan } from "../../../static/js/proof/witness/typed-plan.js";
import { answerFor } from "./verifier-answer.js";

const plan = (form) => readPlan(new URLSearchParams(form));

function stakes({ base, form, deals, balances }) {
  return new RunStakes(base, plan(form)).follow(deals, balances).map((deal) => deal.sent);
}

function system({ base, form, table, json, steps }) {
  const read = readSystem(plan(form), json, table);
  const run = new RunStakes(base, read.plan, read.choices);
  return steps.flatMap(({ deals, balances, told, notes }) => {
    if (deals[0].shoe) read.choices?.catchUp(deals[0].shoe, told, notes);
    const followed = run.follow(deals, balances).map((deal) => [deal.sent, deal.winnersTrusted ?? false]);
    run.next(); // The page notes its next bet before it knows whether another tab will play first.
    return followed;
  });
}

const check = (path) => answerFor(readFileSync(path));

const answers = [];
for (const question of JSON.parse(readFileSync(0, "utf8"))) {
  answers.push(await { replay: replayDeal, check, plan, stakes, system }[process.argv[2]](question));
}
console.log(JSON.stringify(answers));
