/**
 * Plays a tournament's pushes against a page's own link and watch, with each mutant in turn.
 * tests/quick/js/test_lying_house_tournaments.py makes the transcript, and hands it over on standard input.
 */

import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { Link } from "../../../../static/js/rooms/link.js";
import { keptAlarm } from "../../../../static/js/rooms/notes.js";
import { TournamentWatch } from "../../../../static/js/rooms/tournament/watch.js";
import { useFreshStorage } from "../memory-storage.js";
import { fieldMutants, seededPicks } from "./mutants.js";

globalThis.setTimeout = queueMicrotask;
Error.stackTraceLimit = 0;

/** Returns each state that the browser called checked, and its alarm. The page reloads after every push. */
async function play({ pushes, withheld }) {
  useFreshStorage();
  const checked = [];
  let link = new Link(pushes[0], { owner: "", table: pushes[0].room.table });
  for (const push of pushes) {
    const source = () => async (from) => (withheld ? undefined : { rounds: push.rounds.slice(from) });
    const watch = new TournamentWatch(link, source);
    link.hearPush(push);
    const finding = await watch.follow();
    if (finding?.mark === "checked" && !keptAlarm(link.where.room)) {
      const { hands, played, state, ended_early, standings } = link.room.tournament;
      const places = standings.map(({ seat, chips_cents, place }) => [seat, chips_cents, place]);
      checked.push({ hands, played, state, ended_early, places, race: finding.race, text: finding.text });
    }
    link = new Link({ room: link.room, ending: null }, link.where);
  }
  return { checked, alarm: keptAlarm(link.where.room)?.cause ?? null };
}

function* mutantsOf({ pushes }, pick) {
  const last = pushes.at(-1);
  const { rounds } = last;
  const endingWith = (changes) => ({ pushes: pushes.with(-1, { ...last, ...changes }) });
  for (const [how, tournament] of fieldMutants(last.room.tournament, pick)) {
    yield [`tournament${how}`, endingWith({ room: { ...last.room, tournament } })];
  }
  for (const [how, round] of fieldMutants(rounds[2], pick)) {
    if (/^\.(tournament|number|table|bets\[0\])/.test(how)) yield [how, endingWith({ rounds: rounds.with(2, round) })];
  }
  for (const index of rounds.keys()) {
    yield [`round ${index} withheld`, endingWith({ rounds: rounds.toSpliced(index, 1) })];
    yield [`round ${index} twice`, endingWith({ rounds: rounds.toSpliced(index, 0, rounds[index]) })];
  }
}

const transcript = JSON.parse(readFileSync(0, "utf8"));
const report = { honest: await play(transcript), mutants: 0, caught: 0, lies: [] };
const isHonest = (state) => report.honest.checked.some((honest) => isDeepStrictEqual(state, honest));
for (const [how, mutant] of transcript.mutate ? mutantsOf(transcript, seededPicks(27)) : []) {
  const { checked, alarm } = await play(mutant);
  report.mutants++;
  if (alarm) report.caught++;
  if (!checked.every(isHonest)) report.lies.push(how);
}
console.log(JSON.stringify(report));
