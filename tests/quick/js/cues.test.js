import assert from "node:assert/strict";
import { test } from "node:test";
import { Cues } from "../../../static/js/rooms/pace/cues.js";

/** A link whose room has just dealt round 4, which a screen may take 20 seconds to show. */
function showingRoom(context) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const link = Object.assign(new EventTarget(), { read: (reader, raw) => reader(raw), sent: [] });
  link.ask = (message) => link.sent.push(message);
  link.push = (lastDealt, seconds) => {
    Object.assign(link, { lastDealt, room: { pace: { showing: seconds && { seconds_left: seconds } } } });
    link.dispatchEvent(new Event("news"));
  };
  link.push(4, 20);
  return [link, new Cues(link)];
}

const hasSettled = (promise) => Promise.race([promise.then(() => true), new Promise(setImmediate).then(() => false)]);

test("a page waits for a step's cue, and a later cue covers one that was lost", async (context) => {
  const [, cues] = showingRoom(context);
  const reached = cues.reach(4, 5);
  for (const cue of [
    { round: 3, step: 20 },
    { round: 4, step: 2 },
  ])
    cues.hearCue(cue);
  assert.equal(await hasSettled(reached), false);
  for (const step of [8, 3]) cues.hearCue({ round: 4, step });
  assert.deepEqual([await hasSettled(reached), cues.stepOf(4)], [true, 8]);
});

test("a cue that comes before its round's push is kept", async (context) => {
  const [link, cues] = showingRoom(context);
  cues.hearCue({ round: 5, step: 2 });
  link.push(5, 20);
  assert.deepEqual([await hasSettled(cues.reach(5, 2)), await hasSettled(cues.reach(5, 3))], [true, false]);
});

test("no push can put off the time limit", async (context) => {
  const [link, cues] = showingRoom(context);
  const reached = cues.reach(4, 5);
  context.mock.timers.tick(19_999);
  link.push(4, 20);
  assert.equal(await hasSettled(reached), false);
  context.mock.timers.tick(1);
  assert.equal(await hasSettled(reached), true);
});

test("the waiting ends for good when the screen goes, and for a round that is no longer the last", async (context) => {
  const [link, cues] = showingRoom(context);
  const reached = cues.reach(4, 5);
  link.push(4, null);
  link.push(4, 20);
  cues.give(4, 2);
  assert.deepEqual([await hasSettled(reached), link.sent], [true, []]);
  link.push(5, 20);
  const next = cues.reach(5, 0);
  link.push(6, 20);
  assert.deepEqual([await hasSettled(next), cues.isOn(6)], [true, true]);
});

test("a peel counts only for its own seat and card", (context) => {
  const [, cues] = showingRoom(context);
  const peel = { round: 4, step: 3, seat: 2, fold: [0, -1000, 200], turned: true };
  cues.hearPeel(peel);
  const asked = [cues.peelOf(4, 3, 2), cues.peelOf(4, 3, 1), cues.peelOf(4, 6, 2), cues.peelOf(5, 3, 2)];
  assert.deepEqual(asked, [peel, undefined, undefined, undefined]);
});
