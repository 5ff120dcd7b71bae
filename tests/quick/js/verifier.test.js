import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";
import { replayDeal } from "../../../static/js/proof/verify/baccarat.js";
import { readLines } from "../../../static/js/proof/verify/lines.js";
import { hmacSha256, sha256Hex } from "../../../static/js/proof/verify/sha256.js";
import { vectors } from "./vectors.js";

test("the hashes agree with Node's across every padding boundary", () => {
  for (let length = 0; length <= 200; length++) {
    for (const text of ["a".repeat(length), "é🂡".repeat(length)]) {
      assert.equal(sha256Hex(text), createHash("sha256").update(text).digest("hex"));
      assert.deepEqual(hmacSha256(text, `${text}:0`), [...createHmac("sha256", text).update(`${text}:0`).digest()]);
    }
  }
});

test("every vector replays", () => {
  for (const vector of vectors("deals")) {
    const { table, nonce, server_seed: serverSeed, client_seed: clientSeed } = vector;
    const wagers = Object.entries(vector.stakes_cents).map(([spot, stake_cents]) => ({ spot, stake_cents }));
    const replay = (rebated) => replayDeal({ table, serverSeed, clientSeed, nonce, wagers, rebated });
    const plain = replay(false);
    assert.deepEqual(
      [plain.cards, plain.player.cards, plain.banker.cards, plain.winner, plain.payout_cents],
      [vector.cards, vector.player, vector.banker, vector.winner, vector.payout_cents],
    );
    const payouts = Object.fromEntries(plain.wagers.map((wager) => [wager.spot, wager.payout_cents]));
    assert.deepEqual(payouts, vector.payouts_cents);
    assert.equal(replay(true).payout_cents, vector.rebated_payout_cents);
  }
});

test("an unknown table or spot is named", () => {
  const deal = { table: "single-deck", serverSeed: "a", clientSeed: "b", nonce: 0, wagers: [], rebated: false };
  assert.throws(() => replayDeal({ ...deal, table: "constructor" }), /no table “constructor”/);
  assert.throws(() => replayDeal({ ...deal, wagers: [{ spot: "dragon", stake_cents: 1 }] }), /no spot “dragon”/);
});

test("a line end or a letter may straddle two slices of the file", async () => {
  for (let blanks = 2 ** 20 - 5; blanks <= 2 ** 20; blanks++) {
    const [lines, shares] = [[], []];
    const file = new Blob(["\n".repeat(blanks), "é\r\nb"]);
    for await (const line of readLines(file, (share) => shares.push(share))) lines.push(line.join(" "));
    assert.deepEqual(lines, [`${blanks + 1} é`, `${blanks + 2} b`]);
    assert.equal(shares.at(-1), 1);
  }
});
