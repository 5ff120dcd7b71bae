import assert from "node:assert/strict";
import { test } from "node:test";
import { noteScore, scoresOf } from "../../../static/js/learn/drills/scores.js";
import { Stopwatch } from "../../../static/js/learn/drills/stopwatch.js";

test("the stopwatch leaves out pauses and sleep", () => {
  const stopwatch = new Stopwatch();
  stopwatch.tick(100, true);
  stopwatch.tick(400, false);
  stopwatch.tick(900, true);
  stopwatch.tick(60_900, true);
  stopwatch.tick(61_100, false);
  assert.equal(stopwatch.elapsedMs, 500);
});

test("the best round is the most accurate and then the fastest, even after damaged storage", () => {
  let stored = '{"test": {"last": 7}}';
  const value = { getItem: () => stored, setItem: (_key, text) => (stored = text) };
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
  assert.equal(scoresOf("test"), undefined);
  const round = (right, ms) => ({ right, asked: 20, ms });
  for (const each of [round(15, 900), round(18, 800), round(18, 700), round(17, 100)]) noteScore("test", each);
  assert.deepEqual(scoresOf("test"), { last: round(17, 100), best: round(18, 700) });
});
