/** Draws and checks the tournament that its own page shows. */

import { one } from "../../dom.js";
import { readOr } from "../../proof/verify/shapes.js";
import { showFinding } from "../../proof/witness/finding.js";
import { _ } from "../../words.js";
import { readTournamentClaim } from "../messages.js";
import { keptBook } from "../notes.js";
import { drawRace } from "./race.js";
import { drawPodium, drawStandings } from "./results.js";
import { openBook } from "./rules.js";
import { checkStandings, roundsOnSite } from "./watch.js";
import { progressInWords } from "./words.js";

const FINDINGS = {
  alarm: { finding: "alarm", headline: _("These standings failed the check") },
  checked: { finding: "verified", headline: _("Checked in your browser") },
  unproved: { finding: "dismissed", headline: _("Not checked") },
};

/** @param {ReturnType<typeof readTournamentClaim>} claim */
async function show({ tournament, room, code, owner, closed, ...claim }) {
  one("#tournament-progress").textContent = progressInWords(tournament);
  if (tournament.state === "finished") drawPodium(one("#podium"), tournament);
  drawStandings(one("#standings"), tournament, claim.my_tournament_seat);

  const where = { table: tournament.table, room, owner, seedsRetiredAt: claim.seeds_retired_at };
  const kept = keptBook(where);
  const { mark, text, race } = await checkStandings(
    kept?.number === tournament.number ? kept : openBook(tournament),
    { where, tournament, ownSeat: claim.my_tournament_seat, lastDealt: claim.last_dealt, isClosed: closed },
    roundsOnSite(code, tournament.number, where.seedsRetiredAt),
  );
  drawRace(one("#race"), tournament, race, claim.my_tournament_seat);
  showFinding({ ...FINDINGS[mark], notes: text });
}

const claim = readOr(() => readTournamentClaim(JSON.parse(one("#tournament-data").textContent)));
if (claim) void show(claim);
else showFinding({ ...FINDINGS.alarm, notes: _("The site sent a message that cannot be read.") });
