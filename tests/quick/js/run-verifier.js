/** Lets Python's tests ask the JavaScript verifier: a JSON list of questions in, and one of answers out. */

import { readFileSync } from "node:fs";
import { replayDeal } from "../../../static/js/proof/verify/baccarat.js";
import { RunStakes } from "../../../static/js/proof/witness/run-stakes.js";
import { readPlan } from "../../../static/js/proof/witness/typed-plan.js";
import { answerFor } from "./verifier-answer.js";

const plan = (form) => readPlan(new URLSearchParams(form));

function stakes({ base, form, deals, balances }) {
  return new RunStakes(base, plan(form)).follow(deals, balances).map((deal) => deal.sent);
}

const check = (path) => answerFor(readFileSync(path));

const answers = [];
for (const question of JSON.parse(readFileSync(0, "utf8"))) {
  answers.push(await { replay: replayDeal, check, plan, stakes }[process.argv[2]](question));
}
console.log(JSON.stringify(answers));
