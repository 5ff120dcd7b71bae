import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { sha256Hex as hash } from "../../../static/js/proof/verify/sha256.js";
import { translateAlarm } from "../../../static/js/proof/witness/alarms.js";
import { doubtsAbout } from "../../../static/js/proof/witness/doubts.js";
import { judgeSeedPairs as judgeByCommitment } from "../../../static/js/proof/witness/judge.js";
import { MAX_DEALS, MAX_SEED_PAIRS, Notebook } from "../../../static/js/proof/witness/notebook.js";
import { noteOffer } from "../../../static/js/proof/witness/offers.js";
import { describe } from "../../../static/js/proof/witness/wording.js";
import { useFreshStorage } from "./memory-storage.js";

const shown = (name) => ({ commitment: hash(name), next: hash(`after ${name}`), clientSeed: "mine", nonce: 0 });
const sealed = (name, nonce = 0) => ({
  server_seed: null,
  client_seed: "mine",
  next_server_seed_hash: hash(`after ${name}`),
  nonce,
  followed_by: null,
});
const deals = (count) => Array.from({ length: count }, (_, nonce) => ({ nonce, sent: {}, paid: {}, hands: [] }));
const deal = (notebook, name, shownNonce, dealt) =>
  notebook.sawDeals(
    notebook.sawBet({ commitment: hash(name), table: "single-deck", stakes: {}, most: dealt.length }, shownNonce),
    dealt,
  );
const judgeSeedPairs = (seedPairs, site) =>
  judgeByCommitment(
    seedPairs,
    Object.fromEntries(Object.entries(site).map(([name, seedPair]) => [hash(name), seedPair])),
  );

beforeEach(useFreshStorage);

test("the notebook stays within its bounds, and counts what it dropped", () => {
  const notebook = new Notebook("ana");
  for (let index = 0; index <= MAX_SEED_PAIRS; index++) notebook.sawSeedPair(shown(`pair ${index}`));
  deal(notebook, "pair 1", 0, deals(10));
  deal(notebook, "pair 2", 0, deals(MAX_DEALS - 4));
  const [oldest, next] = notebook.seedPairs();
  assert.deepEqual(
    [notebook.seedPairs().length, oldest.deals[0].nonce, oldest.dropped, next.dropped],
    [MAX_SEED_PAIRS, 6, 6, 0],
  );
  assert.equal(judgeSeedPairs([oldest], { "pair 1": sealed("pair 1", 11) })[0].unwitnessed, 1);
});

test("the site is held to the offer that it says it accepted, and to no other", () => {
  const notebook = new Notebook("ana");
  const [first, second] = [noteOffer(hash("a"), "mine"), noteOffer(hash("a"), "mine too")];
  assert.deepEqual(notebook.sawRotation({ offerId: first, shown: shown("a") }), []);
  assert.deepEqual(notebook.sawRotation({ offerId: "sent before the script had loaded", shown: shown("a") }), []);
  assert.equal(notebook.seedPairs()[0].chosenHere, true);
  assert.match(notebook.sawRotation({ offerId: second, shown: shown("a") })[0], /sent “mine too”/);
});

test("a dismissed alarm stays quiet, and another still sounds", () => {
  const notebook = new Notebook("ana");
  notebook.sawSeedPair(shown("a"));
  notebook.dismiss(hash("a"), notebook.sawSeedPair({ ...shown("a"), clientSeed: "theirs" }));
  assert.deepEqual(notebook.sawSeedPair({ ...shown("a"), clientSeed: "theirs" }), []);
  assert.deepEqual(judgeSeedPairs(notebook.seedPairs(), { a: sealed("a") })[0].alarms, []);
  assert.equal(notebook.sawSeedPair({ ...shown("a"), clientSeed: "yet another" }).length, 1);
});

test("only a seed pair that is known to have been replaced must be revealed", () => {
  const notebook = new Notebook("ana");
  for (const name of ["after a", "a", "later"]) notebook.sawSeedPair(shown(name));
  const [second, first, later] = notebook.seedPairs();
  const withheld = (seedPairs, site) =>
    judgeSeedPairs(seedPairs, site).map(({ alarms }) => alarms.some((alarm) => alarm.includes("never revealed")));
  const revealed = { ...sealed("a"), server_seed: hash("seed") };
  assert.deepEqual(withheld([second, first], { a: revealed, "after a": sealed("after a") }), [false, false]);
  assert.deepEqual(withheld([second, first], { a: sealed("a"), "after a": revealed }), [false, true]);
  assert.deepEqual(withheld([first, later], { a: sealed("a"), later: sealed("later") }), [true, false]);
});

test("deals without a note are put down to other play only where nothing else explains them", () => {
  const notebook = new Notebook("ana");
  notebook.sawSeedPair({ ...shown("a"), nonce: 3 });
  notebook.sawBet({ commitment: hash("a"), stakes: {}, most: 2 }, 3);
  const notes = (nonce) => describe(judgeSeedPairs(notebook.seedPairs(), { a: sealed("a", nonce) })[0]).notes;
  assert.match(notes(5), /3 deals unwitnessed: played before these notes.*2 deals unwitnessed: asked for here/);
  assert.doesNotMatch(notes(5), /another device/);
  assert.match(notes(6), /1 deal unwitnessed: not seen here/);
});

test("a nonce below the one that was shown is a reuse, also if its first use was not seen here", () => {
  const notebook = new Notebook("ana");
  notebook.sawSeedPair(shown("a"));
  assert.deepEqual(deal(notebook, "a", 1, deals(2)), ["Nonce 0 was used again."]);
});

test("damage and other players' pairs are passed over", () => {
  localStorage.setItem("ganbate.witness", JSON.stringify([null, { commitment: "a" }, 7]));
  new Notebook("ben").sawSeedPair(shown("b"));
  new Notebook("ana").sawSeedPair(shown("a"));
  assert.deepEqual(
    new Notebook("ana").seedPairs().map((seedPair) => seedPair.commitment),
    [hash("a")],
  );
});

test("a changed stake is an alarm at once, which outlasts the deal's note", () => {
  const notebook = new Notebook("ana");
  notebook.sawSeedPair(shown("a"));
  const [first, ...rest] = deals(MAX_DEALS + 1);
  const alarms = deal(notebook, "a", 0, [{ ...first, paid: { tie: [1, 0] } }, ...rest]);
  assert.deepEqual(alarms, ["Nonce 0: a wager was changed from the one that you sent."]);
  assert.deepEqual(judgeSeedPairs(notebook.seedPairs(), { a: sealed("a") })[0].alarms, alarms);
});

test("notes that copied a run's stakes still say that those are not checked", () => {
  const notebook = new Notebook("ana");
  notebook.sawSeedPair(shown("a"));
  const notes = () => describe(judgeSeedPairs(notebook.seedPairs(), { a: sealed("a", 2) })[0]).notes;
  const [first, second] = deals(2);
  deal(notebook, "a", 0, [first]);
  assert.doesNotMatch(notes(), /not checked/);
  deal(notebook, "a", 1, [{ ...second, stakesUnchecked: true }]);
  assert.match(notes(), /earlier version of this page noted 1 deal .* not checked/);
});

test("a stake that a system chose from the site's word for the winners is checked only in part", () => {
  const [first, second] = deals(2);
  const seen = { chosenHere: true, dropped: 0, undealt: [], deals: [first, { ...second, winnersTrusted: true }] };
  assert.deepEqual(doubtsAbout(seen), [undefined, "winners"]);
});

test("an alarm is stored in English and shown in the page's language", (context) => {
  const catalogue = { "Nonce %(nonce)s was used again.": "再 %(nonce)s" };
  Object.assign(globalThis, { django: { gettext: (message) => catalogue[message] ?? message } });
  context.after(() => Object.assign(globalThis, { django: undefined }));
  const notebook = new Notebook("ana");
  notebook.sawSeedPair(shown("a"));
  deal(notebook, "a", 1, deals(1));
  const { alarms } = notebook.seedPairs()[0];
  assert.deepEqual(alarms, ["Nonce 0 was used again."]);
  assert.deepEqual([...alarms, "An older alarm."].map(translateAlarm), ["再 0", "An older alarm."]);
});

test("new seed pairs cannot flush out the notes of one that dealt", () => {
  const notebook = new Notebook("ana");
  notebook.sawSeedPair(shown("a"));
  deal(notebook, "a", 0, deals(1));
  for (let index = 0; index < 2 * MAX_SEED_PAIRS; index++) notebook.sawSeedPair(shown(`pair ${index}`));
  assert.equal(notebook.seedPair(hash("a")).deals.length, 1);
});

test("a client seed counts as chosen here only if it was new and the site did not bring it about", () => {
  const notebook = new Notebook("ana");
  const chosenHere = (name, clientSeed, from) => {
    notebook.sawRotation({ offerId: noteOffer(hash(name), clientSeed, from), shown: { ...shown(name), clientSeed } });
    return notebook.seedPair(hash(name)).chosenHere;
  };
  assert.deepEqual(
    [chosenHere("a", "one", "table"), chosenHere("b", "two"), chosenHere("c", "two"), chosenHere("d", "new", "site")],
    [true, true, false, false],
  );
});

test("a rebate may be withheld once this browser has seen the day's allowance used up", () => {
  const notebook = new Notebook("ana");
  notebook.sawSeedPair(shown("a"));
  const won = { sent: { player: 100_000 }, paid: { player: [100_000, 200_000] }, net: 100_000 };
  deal(
    notebook,
    "a",
    0,
    deals(52).map((each) => ({ ...each, ...won, rebated: ![3, 51].includes(each.nonce) })),
  );
  assert.deepEqual(
    notebook
      .seedPairs()[0]
      .deals.filter((each) => each.rebateOff)
      .map((each) => each.nonce),
    [3],
  );
});

test("a house that dealt a later nonce first cannot come back for an earlier one", () => {
  const notebook = new Notebook("ana");
  notebook.sawSeedPair(shown("a"));
  const [first, second] = deals(2);
  assert.deepEqual(deal(notebook, "a", 0, [second]), []);
  assert.deepEqual(deal(notebook, "a", 0, [first]), ["Nonce 0 was used again."]);
});
