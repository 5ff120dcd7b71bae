import assert from "node:assert/strict";
import { test } from "node:test";
import { backedSide, chipsFor, Layout } from "../../../static/js/felt/layout.js";
import { readPreferences } from "../../../static/js/preferences.js";

const felt = (balanceCents = 1000, last = {}) =>
  new Layout({ maxStakeCents: 800, balanceCents: () => balanceCents }, last);

test("Player and Banker clear each other, and the freed Coins count", () => {
  const layout = felt();
  layout.add("player", 800);
  layout.add("tie", 100);
  layout.add("banker", 700);
  assert.deepEqual(layout.stakes, { tie: 100, banker: 700 });
  layout.undo();
  assert.deepEqual(layout.stakes, { player: 800, tie: 100 });
  layout.set("banker", 0);
  assert.deepEqual(layout.stakes, { player: 800, tie: 100 });
});

test("a refused change leaves the chips where they are", () => {
  const layout = felt();
  layout.add("tie", 600);
  assert.throws(() => layout.add("player", 401), /Too few Coins/);
  assert.throws(() => layout.double(), /at most 8\.00/);
  assert.deepEqual(layout.stakes, { tie: 600 });
  layout.undo();
  assert.deepEqual([layout.stakes, layout.canUndo], [{}, false]);
});

test("half rounds down and never empties a spot; taking off stops at nothing", () => {
  const layout = felt();
  layout.add("tie", 125);
  layout.add("player", 1);
  layout.half();
  assert.deepEqual(layout.stakes, { tie: 62, player: 1 });
  layout.add("tie", -100);
  assert.deepEqual(layout.stakes, { player: 1 });
});

test("half steps down to what the balance covers, in one change", () => {
  const layout = felt(100, { banker: 700, tie: 100 });
  layout.half();
  assert.deepEqual(layout.stakes, { banker: 87, tie: 12 });
  layout.undo();
  assert.deepEqual(layout.inPlay, { banker: 700, tie: 100 });
  assert.throws(() => felt(1, { banker: 700, tie: 100 }).half(), /Too few Coins/);
});

test("after a deal the felt is bare, and its stakes can be repeated or doubled", () => {
  const layout = felt();
  layout.add("tie", 200);
  layout.settle();
  assert.deepEqual([layout.stakes, layout.inPlay, layout.canUndo], [{}, { tie: 200 }, false]);
  layout.add("player", 5);
  layout.undo();
  layout.double();
  assert.deepEqual(layout.stakes, { tie: 400 });
  layout.clear();
  assert.deepEqual(layout.inPlay, {});
  layout.rebet();
  assert.deepEqual(layout.stakes, { tie: 200 });
  assert.throws(() => felt(199, { tie: 200 }).rebet(), /Too few Coins/);
});

test("the backed side", () => {
  const sides = { player_pair: "player", player_bonus: "player", banker_pair: "banker", dragon_seven: "banker" };
  const sideOf = (spot) => sides[spot];
  assert.equal(backedSide({ dragon_seven: 1, small: 1 }, sideOf), "banker");
  assert.equal(backedSide({ banker: 1, player_pair: 9 }, sideOf), "banker");
  assert.equal(backedSide({ tie: 1, player_bonus: 1 }, sideOf), "player");
  assert.equal(backedSide({ player_pair: 1, banker_pair: 1 }, sideOf), undefined);
  assert.equal(backedSide({ tie: 1 }, sideOf), undefined);
});

test("a pile is the fewest chips", () => {
  assert.deepEqual(chipsFor(3250, [100, 500, 2500]), [2500, 500, 100, 100]);
});

test("damaged preferences fall back one by one", () => {
  const fallback = {
    speed: "normal",
    squeeze: false,
    sound: false,
    prices: "returns",
    shapes: false,
    hotkeys: true,
    chipCents: 0,
  };
  assert.deepEqual(readPreferences(null), fallback);
  assert.deepEqual(readPreferences({ speed: "warp", sound: "yes", prices: 1, squeeze: true }), {
    ...fallback,
    squeeze: true,
  });
  const chosen = { prices: "odds", shapes: true };
  assert.deepEqual(readPreferences(chosen), { ...fallback, ...chosen });
});
