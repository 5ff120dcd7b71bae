import assert from "node:assert/strict";
import { test } from "node:test";
import { beadPlate, bigRoad, DERIVED_ROADS, derivedRoad, nextMark } from "../../../static/js/felt/roads/roads.js";
import { vectors } from "./vectors.js";

const cells = (road) => road.map(Object.values);
const bigEye = (outcomes) => derivedRoad([...outcomes], 1).map(({ mark }) => mark);

for (const vector of vectors("roads")) {
  test(`vector: ${vector.name}`, () => {
    const outcomes = [...vector.outcomes];
    assert.deepEqual(cells(bigRoad(outcomes)), vector.big_road);
    for (const [road, back] of Object.entries(DERIVED_ROADS)) {
      assert.deepEqual(cells(derivedRoad(outcomes, back)), vector[road]);
    }
  });
}

test("the bead plate fills columns of six", () => {
  assert.deepEqual(cells(beadPlate([..."BPTBPTB"])).slice(-2), [
    [0, 5, "T"],
    [1, 0, "B"],
  ]);
});

test("ties before the first winner are kept", () => {
  assert.deepEqual(bigRoad([]), []);
  assert.deepEqual(cells(bigRoad([..."TT"])), [[0, 0, "T", 2]]);
  assert.deepEqual(cells(bigRoad([..."TB"])), [[0, 0, "B", 1]]);
});

test("the cases that other implementations got wrong", () => {
  assert.equal(new Set(bigRoad([..."PBTTP"]).map(({ col }) => col)).size, 3);
  assert.deepEqual(bigEye("BBPP"), ["r"]);
  assert.deepEqual(bigEye("BPPP"), ["b", "r"]);
  assert.deepEqual(cells(bigRoad([..."BBBBBBBBP"])).at(-1), [1, 0, "P", 0]);
});

test("stacked tails never share a cell, also when one runs along the top row", () => {
  const outcomes = [..."BPBPBPBP"].flatMap((winner, run) => Array(30 - run * 2).fill(winner));
  const road = bigRoad(outcomes);
  assert.equal(new Set(road.map(({ col, row }) => `${col},${row}`)).size, outcomes.length);
  assert.ok(road.filter(({ row }) => row === 0).length > 8);
});

test("the preview is the mark that the next result adds", () => {
  assert.deepEqual([nextMark([..."BBP"], 1, "P"), nextMark([..."BBP"], 1, "B")], ["r", "b"]);
  assert.equal(nextMark([..."BBP"], 2, "P"), undefined);
});
