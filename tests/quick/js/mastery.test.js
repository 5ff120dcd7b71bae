import assert from "node:assert/strict";
import { test } from "node:test";
import { nextCase, readMastery, record, stateOf } from "../../../static/js/learn/mastery.js";

const call = (mastery, name, correct) => record(mastery, { cards: String(mastery.calls), cases: [name], correct });

test("a miss comes back until it is called rightly three times in a row", () => {
  const mastery = readMastery(undefined);
  call(mastery, "3-8", false);
  const dealt = [];
  for (let turn = 0; turn < 60; turn++) {
    const name = nextCase(mastery, { "0-0": 1 }, () => 0.5);
    if (name === "3-8") dealt.push(stateOf(mastery.cases[name], 12));
    call(mastery, name, true);
  }
  assert.deepEqual(dealt, ["missed", "missed", "missed"]);
  assert.equal(stateOf(mastery.cases["3-8"], 12), "mastered");
});

test("a second call on the same cards does not count", () => {
  const mastery = readMastery(undefined);
  for (const correct of [false, true]) record(mastery, { cards: "1,2/3,4", cases: ["natural"], correct });
  assert.equal(mastery.cases.natural.streak, 0);
});

test("damaged progress keeps what is sound", () => {
  const stored = { calls: "many", recent: 3, cases: { a: null, b: { streak: 2 }, c: { streak: 1, due: "soon" } } };
  assert.deepEqual(readMastery(stored), { calls: 0, recent: [], cases: { b: { streak: 2 } } });
});
