import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { replayDeal } from "../../../static/js/proof/verify/baccarat.js";
import { sha256Hex as hash } from "../../../static/js/proof/verify/sha256.js";
import { newShoe, shoeAfter } from "../../../static/js/proof/verify/shoe.js";
import { MAX_DEALS, Notebook } from "../../../static/js/proof/witness/notebook.js";
import { agreesWithNotes, followShoes } from "../../../static/js/proof/witness/shoe-chain.js";
import { useFreshStorage } from "./memory-storage.js";

const table = "classic";

/** Deal honest free hands, whose nonces count from 0. */
function hands(count, shoe = newShoe(table)) {
  return Array.from({ length: count }, (_, nonce) => {
    const dealt = replayDeal({ table, serverSeed: "a", clientSeed: "b", nonce, wagers: [], rebated: false, shoe });
    const cards = [dealt.player.cards, dealt.banker.cards];
    const deal = { nonce, table, sent: {}, paid: {}, hands: cards, winner: dealt.winner, rebated: false, net: 0 };
    deal.shoe = { ...shoe, burn_card: dealt.burnCard };
    shoe = shoeAfter(table, deal.shoe, cards.flat());
    return deal;
  });
}

function note(deals, name = "a") {
  const notebook = Object.assign(new Notebook("ana"), { followShoes });
  notebook.sawSeedPair({ commitment: hash(name), next: hash(`${name}+`), clientSeed: "b", nonce: 0 });
  return notebook.sawDeals({ commitment: hash(name), table, most: deals.length, nonce: 0 }, deals);
}
const notes = () => new Notebook("ana").seedPairs();
const chained = () => [...followShoes(notes()).values()].map((link) => link.chained);

beforeEach(useFreshStorage);

test("full notes stay chained when the oldest hands make room, and take under a million characters", () => {
  assert.deepEqual(note(hands(MAX_DEALS + 30)), []);
  assert.deepEqual([notes()[0].deals[0].shoe.hand, chained().includes(false)], [31, false]);
  assert.ok(localStorage.getItem("ganbate.witness").length < 1_000_000);
});

test("tabs may note their hands out of order", () => {
  const [first, second, third] = hands(3);
  assert.deepEqual([note([first]), note([third]), chained()], [[], [], [true, false]]);
  assert.deepEqual([note([second]), chained()], [[], [true, true, true]]);
});

for (const [rotation, isChained] of [
  [40, ({ shoe }) => shoe.number === 2],
  [100, ({ nonce }) => nonce >= 100],
]) {
  test(`notes that begin in mid-shoe need a whole shoe and a rotation, here after ${rotation} hands`, () => {
    const all = hands(120);
    const from = (start, end) => all.slice(start, end).map((deal, nonce) => ({ ...deal, nonce }));
    assert.deepEqual([note(from(5, rotation)), note(from(rotation), "a+")], [[], []]);
    assert.deepEqual(chained(), all.slice(5).map(isChained));
  });
}

test("a card that comes back is an alarm even after hands on another device", () => {
  const all = hands(20);
  const card = [...all[2].shoe.unseen].findIndex((count) => count < 8);
  note(all.slice(0, 2));
  const unseen = all[19].shoe.unseen.slice(0, card) + 8 + all[19].shoe.unseen.slice(card + 1);
  assert.match(note([{ ...all[19], shoe: { ...all[19].shoe, unseen } }])[0], /Nonce 19: the shoe is not/);
});

test("the shoe that the felt shows must be the one that the noted hand left", () => {
  const [first, second] = hands(2);
  note([first]);
  const other = { ...second.shoe, unseen: [...second.shoe.unseen].reverse().join("") };
  assert.deepEqual(
    [second.shoe, other].map((shown) => agreesWithNotes(notes(), table, shown)),
    [true, false],
  );
});
