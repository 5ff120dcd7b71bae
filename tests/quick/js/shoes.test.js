import assert from "node:assert/strict";
import { test } from "node:test";
import { replayDeal } from "../../../static/js/proof/verify/baccarat.js";
import { isPossibleShoe, isSameShoe, newShoe, shoeAfter } from "../../../static/js/proof/verify/shoe.js";
import { TABLES } from "../../../static/js/proof/verify/tables.js";
import { vectors } from "./vectors.js";

const hands = vectors("shoes");

test("every hand of the vectors has its cards, its burn card and each table's prices", () => {
  for (const { server_seed: serverSeed, client_seed: clientSeed, nonce, shoe, ...wanted } of hands) {
    for (const [table, prices] of Object.entries(wanted.hundredths)) {
      const wagers = Object.keys(TABLES.get(table).spots).map((spot) => ({ spot, stake_cents: 100 }));
      const deal = replayDeal({ table, serverSeed, clientSeed, nonce, shoe, wagers, rebated: false });
      assert.deepEqual([deal.player.cards, deal.banker.cards], [wanted.player, wanted.banker]);
      assert.equal(deal.burnCard, shoe.burn_card);
      assert.deepEqual(Object.fromEntries(deal.wagers.map((each) => [each.spot, each.payout_cents])), prices);
    }
  }
});

test("each state follows from the hand before, through to the next shoe", () => {
  let expected = newShoe("classic");
  for (const { shoe, player, banker } of hands.filter(({ nonce }, place) => nonce === place)) {
    assert.ok(isSameShoe(shoe, expected), `hand ${shoe.hand}`);
    expected = shoeAfter("classic", shoe, [...player, ...banker]);
  }
  assert.deepEqual([expected.number, expected.hand], [2, 2]);
});

test("a state that no run of hands could leave is known by itself", () => {
  assert.ok(hands.every(({ shoe }) => isPossibleShoe("classic", shoe)));
  const { shoe } = hands[40];
  const changes = [{ hand: 1 }, { hand: 2 }, { hand: 90 }, { cards_left: 400 }, { cards_left: 20 }, { burn_card: 3 }];
  for (const change of changes) assert.ok(!isPossibleShoe("classic", { ...shoe, ...change }), JSON.stringify(change));
});
