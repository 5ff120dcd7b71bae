import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { judgePair } from "../../static/js/witness/judge.js";
import { MAX_DEALS, MAX_PAIRS, Notebook } from "../../static/js/witness/notebook.js";
import { useFreshStorage } from "./memory-storage.js";

const sight = (name) => ({ commitment: name, next: `after ${name}`, clientSeed: "mine" });
const deals = (count) => Array.from({ length: count }, (_, nonce) => ({ nonce, sent: {}, paid: {}, hands: [] }));

beforeEach(useFreshStorage);

test("the notebook stays within its bounds, and counts what it dropped", () => {
  const notebook = new Notebook("ana");
  for (let index = 0; index <= MAX_PAIRS; index++) notebook.sawPair(sight(`pair ${index}`));
  notebook.sawDeals("pair 1", 0, deals(10));
  notebook.sawDeals("pair 2", 0, deals(MAX_DEALS - 4));
  const [oldest, next] = notebook.pairs();
  assert.deepEqual(
    [notebook.pairs().length, oldest.deals[0].nonce, oldest.dropped, next.dropped],
    [MAX_PAIRS, 6, 6, 0],
  );
  const site = {
    server_seed: null,
    client_seed: "mine",
    next_server_seed_hash: oldest.next,
    nonce: 11,
    followed_by: null,
  };
  assert.deepEqual(judgePair(oldest, site), { sealed: true, verified: 0, unwitnessed: 1, alarms: [] });
});

test("a nonce below the one that was shown is a reuse, also if its first use was not seen here", () => {
  const notebook = new Notebook("ana");
  notebook.sawPair(sight("a"));
  assert.deepEqual(notebook.sawDeals("a", 1, deals(2)), ["Nonce 0 was used again."]);
});

test("damage and other players' pairs are passed over", () => {
  localStorage.setItem("ganbate.witness", JSON.stringify([null, { commitment: "a" }, 7]));
  new Notebook("ben").sawPair(sight("b"));
  new Notebook("ana").sawPair(sight("a"));
  assert.deepEqual(
    new Notebook("ana").pairs().map((pair) => pair.commitment),
    ["a"],
  );
});
