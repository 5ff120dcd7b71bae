/** A house that lies about a shoe. tests/quick/js/test_lying_house_shoes.py runs it with the path of its transcripts. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fieldMutants, seededPicks } from "./mutants.js";
import { play } from "./solo-player.js";

const { short, whole, twoDevices, lies } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const factsOf = (deal) => JSON.stringify([deal.shoe, deal.hands, deal.winner, deal.paid, deal.net, deal.balance]);
const handsOf = (deals) => deals.map(({ shoe }) => shoe.hand);
const isProved = ({ shoeProof }) => shoeProof?.finding.finding === "verified";

/** Yields each change to the shoes that some HTML carries. solo.js changes all the rest of it. */
function* shoeMutants(html, pick) {
  for (const { 0: attribute, 1: name, 2: quoted } of html.matchAll(/(data-shoe|data-claim)="(\{.*?\})"/g)) {
    yield [`${name}: missing`, html.replace(attribute, "")];
    for (const [how, other] of fieldMutants(JSON.parse(quoted.replaceAll("&quot;", '"')), pick, name)) {
      if (/shoe|hand_before/.test(how)) {
        yield [how, html.replace(attribute, `${name}="${JSON.stringify(other).replaceAll('"', "&quot;")}"`)];
      }
    }
  }
}

function* answerMutants({ move, answer }, pick) {
  if (move === "deal" || move === "prove") yield* shoeMutants(answer, pick);
  if (!answer.unshown) return;
  // Free hands and a run's step have one reader, and solo.js tries every mutant of a step's other fields.
  for (const [how, other] of fieldMutants(answer, pick)) {
    if (move === "freeHands" ? how.includes("shoe") || !pick(4) : how.includes("shoe") && !pick(4)) yield [how, other];
  }
}

test("a shoe is verified in silence over deals, free hands, a run and a rotation", () => {
  const truth = play(short);
  assert.deepEqual([handsOf(truth.verified), truth.said, truth.alarms], [[1, 2, 3, 4, 5, 6], [], []]);
  assert.ok(truth.proved && isProved(truth));
});

test("a whole shoe is proved to its cut card, and the next one follows from it", () => {
  const truth = play(whole);
  assert.deepEqual([truth.verified.length, truth.said], [whole.moves.at(-1).answer.hands.length + 1, []]);
  assert.ok(truth.proved && isProved(truth));
  assert.match(JSON.stringify(truth.shoeProof.checks), /dealt to its cut card/);
});

test("no mutant that changes a shoe, a card or a payout is verified", (context) => {
  const truth = new Set(play(short).verified.map(factsOf));
  const pick = seededPicks(25);
  let count = 0;
  for (const [index, move] of short.moves.entries()) {
    for (const [how, answer] of answerMutants(move, pick)) {
      const moves = short.moves.with(index, { ...move, answer }).slice(0, move.move === "prove" ? -1 : -2);
      const { verified, proved } = play({ ...short, moves });
      const where = `${move.move} ${index}: ${how}`;
      assert.deepEqual(
        verified.filter((deal) => !truth.has(factsOf(deal))),
        [],
        where,
      );
      // The hand before is the site's word, and may be told in ways that leave the same shoe.
      assert.ok(!proved || how.includes("hand_before"), where);
      count++;
    }
  }
  context.diagnostic(`${count} mutants`);
});

test("no mutant of a shoe's page is proved, unless it tells of the same hands", (context) => {
  const page = short.moves.at(-1);
  const pick = seededPicks(25);
  const truth = play(short).shoeProof.finding.notes;
  let count = 0;
  for (const [how, answer] of fieldMutants(page.answer, pick)) {
    // Each hand has the same fields, so those of the first, and the last one's shoe, are enough.
    if (/hands\[[1-4]\]\./.test(how) || (/hands\[5\]\./.test(how) && !how.includes("shoe"))) continue;
    const found = play({ ...short, moves: [...short.moves.slice(0, -2), { ...page, answer }] });
    assert.ok(
      !isProved(found) || (/\.points|wagers: reversed/.test(how) && found.shoeProof.finding.notes === truth),
      how,
    );
    count++;
  }
  context.diagnostic(`${count} mutants`);
});

test("a house that deals fewer free hands than were asked for is caught, and one that refuses them is doubted", () => {
  const index = short.moves.findIndex(({ move }) => move === "freeHands");
  const cutShort = play({ ...short, moves: short.moves.with(index, { ...short.moves[index], most: 3 }) });
  assert.match(cutShort.said.join(), /as many as were asked for/);
  const refused = play({ ...short, moves: short.moves.toSpliced(1, 0, { move: "deal", stakes: {}, answer: "" }) });
  assert.deepEqual(handsOf(refused.verified), [2, 3, 4, 5, 6]);
});

for (const [when, transcript] of Object.entries(twoDevices)) {
  test(`a second device that plays on ${when} raises no alarm, and what follows is checked in part`, () => {
    const { verified, alarms, proved, shoeProof } = play(transcript);
    assert.deepEqual([handsOf(verified), alarms, proved, shoeProof.finding.finding], [[1], [], undefined, "partial"]);
  });
}

const ALARMS = {
  card: /not as the hands before left it/,
  early: /shuffled before its cut card/,
  late: /dealt on after its last hand/,
  false: /burn card is not/,
};
for (const [name, transcript] of Object.entries(lies)) {
  test(`${name}: the alarm sounds, and neither the last deal nor the shoe is proved`, () => {
    const { alarms, said, proved, shoeProof } = play(transcript);
    const cause = ALARMS[name.split(" ")[0]];
    assert.match(alarms.join(), cause);
    assert.deepEqual([proved, shoeProof.finding.finding], [undefined, "alarm"]);
    // A burn card needs the seed, and an early shuffle at a rotation needs to know that no other device played on.
    if (!/burn|early shuffle at/.test(name)) assert.match(said.join(), cause);
  });
}
