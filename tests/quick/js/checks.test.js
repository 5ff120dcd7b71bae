import assert from "node:assert/strict";
import { test } from "node:test";
import { checkAgainstNotes, checkClaim } from "../../../static/js/history/checks.js";

// This is the worked example in docs/fairness.md.
const claim = {
  table: "single-deck",
  server_seed: "a".repeat(64),
  server_seed_hash: "ffe054fe7ae0cb6dc65c3af9b61d5209f439851db43d0ba5997337df154668eb",
  client_seed: "ganbate",
  nonce: 2,
  hands: [
    [16, 37, 50],
    [6, 29, 24],
  ],
  winner: "player",
  wagers: [{ spot: "player", stake_cents: 100, payout_cents: 200 }],
  rebated: true,
  stake_cents: 100,
  payout_cents: 202,
};

test("each false claim fails its own check", () => {
  const results = (change) => checkClaim({ ...claim, ...change }).map(({ result }) => result);
  assert.deepEqual(results({}), ["passed", "passed", "passed"]);
  assert.deepEqual(results({ server_seed_hash: "0".repeat(64) }), ["failed", "passed", "passed"]);
  assert.deepEqual(results({ hands: claim.hands.toReversed() }), ["passed", "failed", "passed"]);
  assert.deepEqual(results({ winner: "tie" }), ["passed", "failed", "passed"]);
  assert.deepEqual(results({ payout_cents: 200 }), ["passed", "passed", "failed"]);
});

test("notes vouch only for the very deal, on a client seed chosen here", () => {
  const note = { nonce: 2, table: claim.table, hands: claim.hands, paid: { player: [100, 200] }, net: 102 };
  const result = (change, chosenHere = true) =>
    checkAgainstNotes(claim, {
      chosenHere,
      clientSeed: "ganbate",
      dropped: 2,
      undealt: [],
      deals: [{ ...note, ...change }],
    }).result;
  assert.equal(result({}), "passed");
  assert.deepEqual(
    [result({}, false), result({ nonce: 1 }), checkAgainstNotes(claim).result],
    Array(3).fill("unknown"),
  );
  for (const change of [{ net: 0 }, { hands: [] }, { paid: { player: [200, 400] } }, { table: "eight-deck" }]) {
    assert.equal(result(change), "failed");
  }
});
