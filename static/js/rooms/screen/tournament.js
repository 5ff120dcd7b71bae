/** A tournament on the screen: the race while it is paused, and the podium once it is over. */

import { make, one } from "../../dom.js";
import { playSound } from "../../felt/stage/sound.js";
import { _ } from "../../words.js";
import { drawRace } from "../tournament/race.js";
import { drawPodium } from "../tournament/results.js";
import { TournamentWatch } from "../tournament/watch.js";
import { progressInWords } from "../tournament/words.js";
import { showFinding } from "./proof.js";
import { link } from "./room.js";

/** @typedef {import("../messages.js").Room} Room */

const CONFETTI = 48;

const watch = new TournamentWatch(link);
const results = one("#results");
let drawn = "";

/** @type {(room: Room) => boolean} Whether a tournament has ended, and nobody has bet since. */
export function hasJustFinished({ tournament, round }) {
  if (tournament?.state !== "finished") return false;
  const lastRound = tournament.last_round ?? -1;
  return round.number === lastRound || (round.number === lastRound + 1 && !round.roster.length);
}

/** @param {import("../messages.js").Tournament} tournament Confetti falls once, in the players' colours. */
function celebrate({ standings }) {
  const pieces = Array.from({ length: CONFETTI }, (_unused, index) => {
    const piece = make("i", { class: "confetti", "data-seat": String(standings[index % standings.length].seat) });
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.animationDelay = `${Math.random() * 2.5}s`;
    return piece;
  });
  one("#podium").append(...pieces);
  playSound("win");
}

export function hideResults() {
  drawn = "";
  results.hidden = true;
}

/** @type {(room: Room, phase: string) => Promise<void>} The standings are checked in every phase. */
export async function drawTournament({ tournament }, phase) {
  const isOnShow = tournament && (phase === "podium" || phase === "paused");
  const facts = isOnShow ? JSON.stringify(tournament) : "";
  if (isOnShow && facts !== drawn) {
    one("#race").replaceChildren();
    one("#podium").replaceChildren();
    one("#results-line").textContent = progressInWords(tournament);
    if (phase === "podium") {
      drawPodium(one("#podium"), tournament);
      one("#results-line").append(" ", _("The host can press “Play again”."));
      if (tournament.played) celebrate(tournament);
    }
  }
  drawn = facts;
  results.hidden = !isOnShow;

  const finding = await watch.follow();
  const isStillOnShow = isOnShow && drawn === facts;
  if (finding && (isStillOnShow || finding.mark === "alarm")) showFinding(finding);
  if (finding && isStillOnShow) drawRace(one("#race"), tournament, finding.race);
}
