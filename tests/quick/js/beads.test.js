import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { BeadStore, followShoe, mergeBeads, readBeads } from "../../../static/js/felt/roads/beads.js";
import { useFreshStorage } from "./memory-storage.js";

const beads = (ids) => [...ids].map((id) => ({ id, winner: "tie", player_pair: false, banker_pair: false }));
const ids = (list) => list.map(({ id }) => id).join("");
const open = (owner = "ana", table = "single-deck") => new BeadStore(table, owner, 4);

beforeEach(useFreshStorage);

test("merging fills gaps, doubles nothing and takes the server's order", () => {
  for (const [kept, fromServer, merged] of [
    ["ab", "c", "abc"],
    ["abc", "b", "abc"],
    ["abd", "bcde", "abcde"],
    ["acb", "bc", "abc"],
    ["abz", "ab", "abz"],
    ["ab", "", "ab"],
  ]) {
    assert.equal(ids(mergeBeads(beads(kept), beads(fromServer))), merged);
  }
});

test("sound beads are kept from a damaged list", () => {
  assert.equal(ids(readBeads([null, 7, ...beads("aab"), { id: "c", winner: "dragon" }, { winner: "tie" }])), "ab");
  assert.deepEqual(readBeads({ length: 1 }), []);
});

test("two tabs agree on the newest beads, and on a clearing", () => {
  const [first, second] = [open(), open()];
  first.merge(beads("abc"));
  second.merge(beads("de"));
  assert.deepEqual([ids(first.read()), ids(second.read())], ["bcde", "bcde"]);
  second.replace([]);
  first.merge(beads("f"));
  assert.equal(ids(second.read()), "f");
});

test("another player starts afresh, at both tables, and a tab left open keeps to itself", () => {
  const leftOpen = open();
  leftOpen.merge(beads("a"));
  open("ana", "eight-deck").merge(beads("b"));
  const next = open("ben");
  leftOpen.merge(beads("c"));
  assert.deepEqual([next.read(), open("ben", "eight-deck").read()], [[], []]);
});

test("beads last as long as the page when storage fills up", () => {
  const store = open();
  store.merge(beads("a"));
  localStorage.setItem = () => {
    throw new Error("full");
  };
  store.merge(beads("b"));
  store.merge(beads("c"));
  assert.equal(ids(store.read()), "abc");
});

test("a tab with nothing new writes nothing, which could undo another tab's clearing", () => {
  const store = open();
  store.merge(beads("a"));
  let writes = 0;
  localStorage.setItem = () => writes++;
  store.merge([]);
  assert.equal(writes, 0);
});

test("a new shoe keeps only its own beads, once", () => {
  const source = new EventTarget();
  const beadsOfNewShoe = followShoe({ number: 1, hand: 80 }, source);
  const after = (number, hand, newest) => {
    source.dispatchEvent(new CustomEvent("shoe", { detail: { shoe: { number, hand } } }));
    return beadsOfNewShoe(beads(newest));
  };
  assert.equal(after(1, 81, "a"), undefined);
  assert.deepEqual(after(2, 1, "b"), []);
  assert.equal(after(2, 2, "c"), undefined);
  assert.equal(ids(after(3, 3, "defg")), "fg");
  assert.equal(ids(after(4, 9, "hi")), "hi");
});
