/** A house that lies about solo play. tests/quick/js/test_lying_house.py runs it with the path of its transcripts. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { judgeSeedPairs } from "../../../../static/js/proof/witness/judge.js";
import { Notebook } from "../../../../static/js/proof/witness/notebook.js";
import { TableWitness } from "../../../../static/js/proof/witness/table-witness.js";
import { useFreshStorage } from "../memory-storage.js";
import { beatsOf, htmlMutants } from "./html-mutants.js";
import { fieldMutants, orderMutants, seededPicks } from "./mutants.js";
import { play } from "./solo-player.js";

const { honest, lies } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const SEEN = /^(slot-|points-|paid-|verdict|last-result|purse)/;
const FORGED = / (id="table-alarm"|data-proof=|hx-swap-oob|hidden[ =>])/;
const knownSights = new WeakMap();
const moneyOf = (deal) => JSON.stringify(deal && [deal.hands, deal.winner, deal.paid, deal.net, deal.balance]);

/** What a player sees of cards and money, taken from pictures and text alone, and with none of the witness's code. */
function sightOf(beats = []) {
  if (knownSights.has(beats[0])) return knownSights.get(beats[0]);
  const sights = beats.flatMap((beat) =>
    [...beat.content.querySelectorAll("[data-into]")].map((fragment) => {
      const target = fragment.getAttribute("data-into");
      const html = fragment.innerHTML;
      const cards = html.match(/#card-\d+/g) ?? [];
      const numbers = fragment.textContent.match(/[+−]?\d[\d,.]*|\w+ wins|Paid|Lost|Returned/g) ?? [];
      if (/alarm|proof/.test(target) || FORGED.test(html)) return "forged";
      return SEEN.test(target) && cards.length + numbers.length ? `${target} ${cards} ${numbers}` : "";
    }),
  );
  const sight = sights.filter(Boolean).join("; ");
  if (beats.length) knownSights.set(beats[0], sight);
  return sight;
}

/** Yields each change to one answer. HTML inside a JSON answer is changed as HTML too. */
function* answerMutants(answer, pick) {
  if (typeof answer === "string") {
    yield* htmlMutants(answer, pick);
    for (const { 0: whole, 1: name, 2: quoted } of answer.matchAll(/(data-[\w-]+)="(\{.*?\})"/g)) {
      for (const [how, other] of fieldMutants(JSON.parse(quoted.replaceAll("&quot;", '"')), pick, name)) {
        yield [how, answer.replace(whole, `${name}="${JSON.stringify(other).replaceAll('"', "&quot;")}"`)];
      }
    }
    return;
  }
  yield* fieldMutants(answer, pick);
  for (const [how, html] of htmlMutants(answer.html ?? "", pick)) {
    // A run's HTML comes from the templates of a single deal, where every mutant is tried.
    if (!pick(8)) yield [how, { ...answer, html }];
  }
}

/** Yields `[how, moves]`. The player's moves stay as they were, and only the house's answers change. */
function* mutantsOf(moves, kinds, pick) {
  for (const [index, move] of moves.entries()) {
    for (const [how, answer] of kinds.includes(move.move) ? answerMutants(move.answer, pick) : []) {
      yield [`${move.move} ${index}: ${how}`, moves.with(index, { ...move, answer })];
    }
  }
  const atTable = moves.slice(0, -2).map((move) => move.answer);
  for (const [how, answers] of orderMutants(atTable)) {
    yield [
      how,
      moves.map((move, index) => (index < atTable.length ? { ...move, answer: answers[index] ?? "" } : move)),
    ];
  }
}

/** Says how a mutant got away with changing the player's cards or money, if it did. */
function harmIn(mutant, truth) {
  for (const deal of mutant.verified) {
    if (moneyOf(deal) !== moneyOf(truth.verified[deal.nonce])) return `deal ${deal.nonce} is verified`;
    const move = truth.moveOf[deal.nonce];
    if (sightOf(mutant.felts[move]) !== truth.sights[move]) return `felt ${move} is verified`;
  }
  const { proved } = mutant;
  if (proved && (proved.nonce !== truth.proved.nonce || sightOf(proved.beats) !== truth.pageSight)) return "page";
}

/** The last deal's page is opened if it, the seeds or that deal's own answer has changed. */
function worthPlaying(moves, honestMoves) {
  const lastDeal = honestMoves.findLastIndex(({ move, answer }) => move === "deal" || answer.type === "dealt");
  return moves.some((move, index) => index >= lastDeal && move !== honestMoves[index]) ? moves : moves.slice(0, -1);
}

function truthOf(transcript) {
  const truth = play(transcript);
  const moveOf = transcript.moves.flatMap(({ move, answer }, index) =>
    (move === "deal" ? [0] : (answer.balances ?? [])).map(() => index),
  );
  return { ...truth, moveOf, sights: truth.felts.map(sightOf), pageSight: sightOf(truth.proved?.beats) };
}

for (const [name, deals, kinds] of [
  ["deals", 2, ["rotate", "deal", "reveal", "prove"]],
  ["run", 4, ["step"]],
]) {
  test(`${name}: honest play is verified in silence, and no mutant that changes it is`, (context) => {
    const truth = truthOf(honest[name]);
    assert.deepEqual([truth.verified.length, truth.proved?.nonce, truth.said], [deals, deals - 1, []]);
    const harms = [];
    let count = 0;
    for (const [how, moves] of mutantsOf(honest[name].moves, kinds, seededPicks(22))) {
      const harm = harmIn(play({ ...honest[name], moves: worthPlaying(moves, honest[name].moves) }), truth);
      if (harm) harms.push(`${how}: ${harm}`);
      count++;
    }
    context.diagnostic(`${harms.length} of ${count} mutants got away`);
    assert.deepEqual(harms.slice(0, 20), []);
  });
}

for (const [name, transcript] of Object.entries(lies)) {
  test(`a house that ${name} has nothing verified`, () => {
    const { verified, proved, felts } = play(transcript);
    assert.deepEqual([verified, proved?.nonce, felts.some(Boolean)], [[], undefined, true]);
  });
}

test("no answer to /fairness covers up other cards", () => {
  const transcript = lies["deals other cards"];
  for (const [how, moves] of mutantsOf(transcript.moves, ["reveal"], seededPicks(22))) {
    const { verified, proved } = play({ ...transcript, moves });
    assert.deepEqual([verified, proved?.nonce], [[], undefined], how);
  }
});

test("a stored note whose nonce is not a whole number is an alarm", () => {
  play(honest.deals);
  const seedPairs = new Notebook("ana").seedPairs();
  for (const nonce of ["1", 1.01]) {
    seedPairs.at(-1).deals[1].nonce = nonce;
    const { verified, alarms } = judgeSeedPairs(seedPairs, honest.deals.moves.at(-2).answer).at(-1);
    assert.equal(verified, 1);
    assert.match(alarms[0], /nonce should be a whole number/);
  }
});

test("an update replaces the last result only with the amount of a later deal", () => {
  useFreshStorage();
  const seedPair = { commitment: "a".repeat(64), next: "b".repeat(64), clientSeed: "mine", nonce: 1 };
  const quiet = { alarm() {}, remark() {} };
  const witness = new TableWitness({ owner: "ana", table: "single-deck" }, { seedPair, balanceCents: 0 }, quiet);
  const isShown = (html) => {
    const beats = beatsOf(`<template data-beat="update"><p></p><div data-into="last-result">${html}</div></template>`);
    return witness.hearUpdate(beats) && beats[0].content.querySelector("[data-into]") !== null;
  };
  assert.equal(isShown("<b>+5.00</b>"), false);
  witness.shown = { seedPair: { ...seedPair, nonce: 2 }, balanceCents: 0 };
  assert.deepEqual(["Proved", '<b class="proof">+5.00</b>', "<b>+5.00</b>", "<b>+9.00</b>"].map(isShown), [
    false,
    false,
    true,
    false,
  ]);
});
