/** The tournament's sheet in a room: its standings, race and podium, and the host's controls. */

import { formatCoins } from "../../amounts.js";
import { all, one } from "../../dom.js";
import { retract } from "../../felt/notice.js";
import { isOver } from "../../felt/socket.js";
import { _, ngettext } from "../../words.js";
import { moveFrom } from "../moves.js";
import { SCREEN_VERDICT_MS } from "../pace/together.js";
import { hold, link, ownStanding, roomEvents } from "../room.js";
import { drawRace } from "./race.js";
import { drawPodium, drawStandings } from "./results.js";
import { TournamentWatch } from "./watch.js";
import { progressInWords } from "./words.js";

// The last hand's verdict stays in view this long before the podium covers it.
const VERDICT_MS = 2500;
// With a screen, phones wait until its podium has been up for a moment.
const AFTER_SCREEN_MS = SCREEN_VERDICT_MS + 500;
const RETRY_MS = 5000;
const OVER = _("The tournament is over. Here come the results.");

const watch = new TournamentWatch(link);
const sheet = /** @type {HTMLDialogElement} */ (one("#tournament-sheet"));
const form = /** @type {HTMLFormElement} */ (one("#tournament-form"));
const handsField = /** @type {HTMLInputElement} */ (one("#tournament-hands"));
const tableField = /** @type {HTMLSelectElement} */ (one("#tournament-table"));
/** The tournament as the sheet shows it. The room's newest state may be a hand ahead. */
let { tournament } = link.room;
let drawnFacts = "";
/** @type {ReturnType<typeof setTimeout> | undefined} */
let podiumTimer;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retryTimer;

/** Make way for a tournament that has just begun. */
export function closeSheets() {
  endHold();
  for (const each of all("#tournament-sheet, #room-sheet")) /** @type {HTMLDialogElement} */ (each).close();
}

function endHold() {
  clearTimeout(podiumTimer);
  hold.reason = "";
  retract(OVER);
  roomEvents.dispatchEvent(new Event("turn"));
}

/** Show the podium. Until it is up the felt takes no bet, because one that was meant as chips would now be Coins. */
export function showEnd({ afterCards = false }) {
  hold.reason = OVER;
  roomEvents.dispatchEvent(new Event("turn"));
  const verdictMs = link.room.pace.has_screen && link.room.pace.follows_screen ? AFTER_SCREEN_MS : VERDICT_MS;
  podiumTimer = setTimeout(
    () => {
      if (!sheet.open) sheet.showModal();
      sheet.scrollTo(0, 0);
      endHold();
    },
    afterCards ? verdictMs : 0,
  );
}

function drawControls() {
  const isPlaying = tournament?.state === "playing";
  const isLive = !link.room.closed && !isOver();
  const isHost = link.room.i_am_host && isLive;
  const mayChange = isPlaying && !tournament?.ended_early;
  one("#open-tournament").hidden = !(tournament || isHost);
  one("#open-tournament").textContent = tournament ? _("Tournament") : _("Start a tournament");
  // A host who is still alone should invite the others first.
  one("#open-tournament").classList.toggle("primary", link.room.seats.length > 1);
  form.hidden = !isHost || isPlaying;
  one("#tournament-entrants").textContent = ngettext(
    "%(count)s player is seated. Anyone who sits down later waits for the next tournament.",
    "%(count)s players are seated. Anyone who sits down later waits for the next tournament.",
    link.room.seats.length,
  );
  one("#tournament-start").textContent = tournament ? _("Play again") : _("Start the tournament");
  one("#tournament-wait").hidden = isHost || isPlaying || !isLive;
  one("#tournament-pause").hidden = !(isHost && mayChange && !tournament?.paused);
  one("#tournament-resume").hidden = !(isLive && link.room.i_may_resume && mayChange && tournament?.paused);
  one("#tournament-end").hidden = !(isHost && mayChange);
  if (!(isHost && mayChange)) one("#tournament-sure").hidden = true;
}

/** @type {(ended: import("../messages.js").Tournament) => string} The podium shows only the first three places. */
function ownResultIn({ state, played, standings }) {
  const own = ownStanding();
  if (state !== "finished" || !played || !own) return "";
  const result = { place: own.place, players: standings.length, chips: formatCoins(own.chips_cents) };
  return _("You finished in place %(place)s of %(players)s, with %(chips)s chips.", result);
}

async function check() {
  clearTimeout(retryTimer);
  const checked = tournament;
  const finding = await watch.follow();
  if (!finding || !checked || checked !== tournament) return;
  const line = one("#standings-check");
  if (finding.mark === "unproved") retryTimer = setTimeout(() => link.room.tournament === checked && check(), RETRY_MS);
  if (line.dataset.facts === JSON.stringify([finding.text, drawnFacts])) return;
  Object.assign(line.dataset, { standings: finding.mark, facts: JSON.stringify([finding.text, drawnFacts]) });
  one("span", line).textContent = finding.text;
  drawRace(one("#race"), checked, finding.race, link.room.my_tournament_seat);
}

function draw() {
  const before = tournament;
  ({ tournament } = link.room);
  drawControls();
  void check();
  one("#tournament-so-far").hidden = !tournament;
  const facts = JSON.stringify([tournament, link.room.my_tournament_seat]);
  if (!tournament || facts === drawnFacts) return;
  if (!drawnFacts || before?.number !== tournament.number) handsField.value = String(tournament.hands);
  drawnFacts = facts;
  one("#tournament-progress").textContent = progressInWords(tournament);
  if (tournament.state === "finished") drawPodium(one("#podium"), tournament);
  else one("#podium").replaceChildren();
  one("#own-result").textContent = ownResultIn(tournament);
  drawStandings(one("#standings"), tournament, link.room.my_tournament_seat);
  one("#standings-check").dataset.standings = "checking";
  one("#standings-check span").textContent = _("Checking the standings…");
  one("#tournament-page").setAttribute("href", `${location.pathname}/tournaments/${tournament.number}`);
}

roomEvents.addEventListener("shown", draw);
one("#open-tournament").addEventListener("click", () => /** @type {HTMLDialogElement} */ (one("#room-sheet")).close());
sheet.addEventListener("close", () => {
  one("#tournament-error").textContent = "";
  one("#tournament-sure").hidden = true;
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void moveFrom(sheet, { type: "start-tournament", hands: Number(handsField.value), table: tableField.value });
});
one("#tournament-end").addEventListener("click", () => {
  one("#tournament-sure").hidden = false;
  one("#tournament-keep").focus();
});
one("#tournament-keep").addEventListener("click", () => {
  one("#tournament-sure").hidden = true;
  one("#tournament-end").focus();
});
for (const button of all("[data-tournament-move]")) {
  button.addEventListener("click", (event) => {
    // Pause and Resume take each other's place, so the second click of a double click would undo the first.
    if (event.detail > 1) return;
    void moveFrom(sheet, { type: button.dataset.tournamentMove, tournament: tournament?.number });
  });
}
