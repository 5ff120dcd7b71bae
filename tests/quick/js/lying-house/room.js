/**
 * Plays a room's transcript against the page's own link, seat and witness, with each mutant in turn.
 * tests/quick/js/test_lying_house_rooms.py makes the transcript, and hands it over on standard input.
 */

import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { ShapeError } from "../../../../static/js/proof/verify/shapes.js";
import { BalanceWatch } from "../../../../static/js/rooms/balance.js";
import { coinsNetOf, playedFor } from "../../../../static/js/rooms/bets.js";
import { Link } from "../../../../static/js/rooms/link.js";
import { Seat } from "../../../../static/js/rooms/seat.js";
import { Witness } from "../../../../static/js/rooms/witness.js";
import { useFreshStorage } from "../memory-storage.js";
import { beatsOf, htmlMutants } from "./html-mutants.js";
import { fieldMutants, orderMutants, seededPicks } from "./mutants.js";

// No time passes here, so the judge's second look is taken at once.
globalThis.setTimeout = queueMicrotask;
// Most mutants end in an error that is caught, and its stack trace costs more than its check.
Error.stackTraceLimit = 0;
const settle = () => new Promise(setImmediate);

/** The browser's nth share is the byte n, 32 times over, which is what the transcripts were dealt with. */
function useKnownShares() {
  let [shares, others] = [0, 0];
  crypto.getRandomValues = (bytes) => bytes.fill(bytes.length === 32 ? ++shares : ++others);
}

const coins = new Intl.NumberFormat("en-US", { minimumFractionDigits: 2 });
const parsed = new Map();
function cachedBeats(html) {
  if (parsed.size > 4) parsed.delete([...parsed.keys()].at(-1));
  if (!parsed.has(html)) parsed.set(html, beatsOf(html));
  return parsed.get(html);
}

/** Reads what a person would see of a deal, from its pictures and text and not from what the judge reads. */
function lookAt(beats) {
  const seen = {};
  for (const fragment of beats.flatMap((beat) => [...beat.content.querySelectorAll("[data-into]")])) {
    const picture = fragment.querySelector("svg.card use")?.getAttribute("href").split("#")[1];
    const figures = fragment.textContent.match(/[+−]?[\d,]*\d(\.\d+)?/g) ?? [];
    const isOfPlay = /^(slot|points|paid|verdict|last-result|purse)/.test(fragment.dataset.into);
    if (isOfPlay && (picture || figures.length)) seen[fragment.dataset.into] = [picture, ...figures].join(" ").trim();
  }
  return seen;
}

/** Stands in for the felt and the socket, and does with the link, seat and witness what a room's page does. */
class Page {
  waiting = [];
  /** What the player saw of each round that was called proved. */
  proved = [];
  sent = [];
  alarms = 0;
  isShowing = false;

  constructor({ first, owner, table, balanceCents, seenBefore }) {
    const send = (message) => {
      this.sent.push(message.type);
      return new Promise((answer) => this.waiting.push(answer));
    };
    this.link = new Link(first, { owner, table, send });
    this.link.addEventListener("alarm", () => this.alarms++);
    this.seat = new Seat(this.link);
    this.balanceCents = balanceCents;
    this.shown = this.link.lastDealt;
    this.witness = new Witness(
      this.link,
      new BalanceWatch({ cents: balanceCents, afterRound: this.shown }),
      cachedBeats,
    );
    // An earlier page in this browser may have left its notes of a round.
    if (seenBefore) this.witness.open(seenBefore.round.number, seenBefore);
    if (this.shown >= 0) this.witness.open(this.shown, first.ending);
  }

  move({ move, name, stakes, ready }) {
    const { round } = this.link.room;
    if (move === "sit") void this.seat.sit(name);
    if (move === "bet") void this.seat.sendWagers({ round: round.number, tournament: playedFor(round), stakes, ready });
    if (move === "share") void this.seat.sendShare();
  }

  hear(message) {
    if (message?.type === "room") this.link.hearPush(message);
    else this.waiting.shift()?.(typeof message?.type === "string" ? message : { type: "unreadable" });
    void this.show();
  }

  async show() {
    if (this.isShowing || this.shown >= this.link.lastDealt) return;
    this.isShowing = true;
    const dealt = await this.witness.obtain(this.link.lastDealt);
    if (dealt) {
      const before = this.balanceCents;
      this.balanceCents = dealt.felt?.balanceCents ?? before + coinsNetOf(dealt.ending?.round, dealt.ownBet);
      this.shown = dealt.number;
      const { mark, number, stakes, netCents, inChips } = await this.witness.judge(dealt, {
        wasSeen: true,
        movedCents: this.balanceCents - before,
      });
      if (mark === "proved") {
        const { purse = coins.format(this.balanceCents / 100), ...felt } = lookAt(dealt.beats);
        this.proved.push({
          number,
          stakes,
          netCents,
          inChips,
          purse,
          felt,
          bead: dealt.ending.bead,
          shoe: dealt.felt.shoe,
        });
      }
      await this.witness.judgeMissed(this.shown);
    }
    this.isShowing = false;
  }
}

/** Returns all that the browser called proved, and how it took the transcript. */
async function play(transcript) {
  useFreshStorage();
  useKnownShares();
  let page;
  try {
    page = new Page(transcript);
  } catch (error) {
    if (error instanceof ShapeError) return { proved: [], alarms: 1, sent: [] };
    throw error;
  }
  for (const step of transcript.steps) {
    if (step.move) page.move(step);
    else page.hear(step.message);
    await settle();
  }
  const missed = page.witness.missed().filter(({ mark }) => mark === "proved");
  const proved = [...page.proved, ...missed.map(({ number, stakes, netCents }) => ({ number, stakes, netCents }))];
  return { proved, alarms: page.alarms, sent: page.sent };
}

function* mutantsOf(transcript, pick) {
  const { steps, unplayedHtml } = transcript;
  for (const [how, changed] of orderMutants(steps, (step) => !step.move))
    yield [how, { ...transcript, steps: changed }];
  if (transcript.mutatesPage) {
    for (const [how, first] of fieldMutants(transcript.first, pick)) {
      yield [`page${how}`, { ...transcript, first: first ?? {} }];
    }
  }
  for (const [index, step] of steps.entries()) {
    if (!step.mutate) continue;
    const withMessage = (message) => ({ ...transcript, steps: steps.with(index, { message }) });
    const withHtml = (message, html) => withMessage({ ...message, ending: { ...message.ending, html } });
    for (const [how, message] of fieldMutants(step.message, pick)) {
      yield [`message ${index}${how}`, withMessage(message)];
      // A careful liar also draws the felt to match a story in which the player's wagers were never played.
      if (/^\.ending\.(my_seat|round\.bets)/.test(how)) {
        yield [`message ${index}${how}, on a bare felt`, withHtml(message, unplayedHtml)];
      }
    }
    if (step.message.type !== "room" || !step.message.ending) continue;
    for (const [how, html] of htmlMutants(step.message.ending.html, pick)) {
      yield [`message ${index}, ${how}`, withHtml(step.message, html)];
    }
  }
}

/** Whether a round that was called proved is, in all that the player saw of it, the honest one. */
const isHonest = (round, honest) =>
  Object.entries(round).every(([name, value]) => isDeepStrictEqual(value, honest?.[name]));

const transcript = JSON.parse(readFileSync(0, "utf8"));
const only = new RegExp(process.argv[2]);
const report = { honest: await play(transcript), mutants: 0, caught: 0, lies: [] };
for (const [how, mutant] of mutantsOf(transcript, seededPicks(22))) {
  if (!only.test(how)) continue;
  const { proved, sent } = await play(mutant);
  report.mutants++;
  if (!proved.length) report.caught++;
  const betAfterShare = sent.includes("share") && sent.lastIndexOf("wagers") > sent.indexOf("share");
  if (proved.some((round) => betAfterShare || !isHonest(round, report.honest.proved[0]))) report.lies.push(how);
}
console.log(JSON.stringify(report));
