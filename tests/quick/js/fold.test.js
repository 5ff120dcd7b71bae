import assert from "node:assert/strict";
import { test } from "node:test";
import { Fold } from "../../../static/js/felt/squeeze/fold.js";

const UP = { x: 0, y: -1 };
const WAYS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y }))).filter(({ x, y }) => x || y);

test("every edge and corner can be taken, and stays under the pointer", () => {
  for (const way of WAYS) {
    const press = { x: -0.5 * way.x, y: -0.7 * way.y };
    const drag = { x: 0.4 * way.x, y: 0.3 * way.y };
    const { way: taken, heading, crease } = new Fold(UP).grabbed(press, drag).dragged(drag);
    assert.deepEqual(taken, way);
    const toCrease = crease - press.x * heading.x - press.y * heading.y;
    assert.ok(Math.hypot(2 * toCrease * heading.x - drag.x, 2 * toCrease * heading.y - drag.y) < 1e-9);
  }
});

test("a flap that is up is taken again, and a drag across it starts another", () => {
  const flap = new Fold(UP, 0.3);
  assert.equal(flap.grabbed({ x: 0, y: 0 }, { x: 0.01, y: 0.05 }), flap);
  assert.equal(flap.dragged({ x: 0, y: 5 }).fraction, 0);
  assert.deepEqual(flap.grabbed({ x: 0, y: 0 }, { x: 0.05, y: 0.01 }).way, { x: 1, y: 0 });
  assert.deepEqual(flap.grabbed({ x: 0, y: -0.7 }, { x: 0, y: 0.05 }).way, { x: 0, y: 1 });
});

test("the opposite key lays a flap back before it lifts the other edge", () => {
  const down = { x: 0, y: 1 };
  const flat = new Fold(UP).stepped(UP, 0.1).stepped(down, 0.1);
  assert.equal(flat.fraction, 0);
  assert.deepEqual(flat.stepped(down, 0.1).way, down);
});
