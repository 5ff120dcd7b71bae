/** Turns a room's felt over to a tournament's chips and back to Coins, and shows the seat's own figures. */

import { formatCoins } from "../../amounts.js";
import { all, one } from "../../dom.js";
import { layout, redraw } from "../../felt/betting.js";
import { sweepStage } from "../../felt/stage/dealer.js";
import { Pace } from "../../felt/stage/pace.js";
import { _, pgettext } from "../../words.js";
import { drawOwnRounds } from "../proof.js";
import { link, ownStanding, roomEvents } from "../room.js";

const coinLimits = layout.limits;
const exactLabel = one("[for=exact-amount]");
const inCoins = exactLabel.textContent;
/** The tournament whose chips the felt takes, or null for Coins. */
let playedFor = link.room.round.tournament?.number ?? null;
/** The seat's chips as the page shows them. The room's newest state may be a hand ahead. */
let chipsCents = 0;

/** @type {typeof coinLimits} */
const chipLimits = {
  ...coinLimits,
  balanceCents: () => chipsCents,
  tooHigh: (amounts) => _("A spot takes at most %(most)s chips.", amounts),
  tooFew: (amounts) => _("Too few chips: that would stake %(stake)s and you have %(balance)s.", amounts),
};

/** @param {import("../messages.js").Tournament} tournament */
function drawFigures(tournament) {
  const { standings, hands, played, state } = tournament;
  const own = ownStanding();
  const [first, second = first] = standings;
  const leads = own?.place === 1;
  const gapCents = first.chips_cents - (leads ? second : (own ?? second)).chips_cents;
  const behind = own ? _("Behind the leader") : _("The leader’s lead");
  one("#own-place").textContent = own ? `${own.place} / ${standings.length}` : "–";
  one("#gap-name").textContent = leads ? _("Your lead") : behind;
  one("#gap").textContent = formatCoins(gapCents);
  one("#hands-left").textContent = String(state === "playing" ? hands - played : 0);
  one("#bar-note").textContent = noteOn(tournament);
}

/** @param {import("../messages.js").Tournament} tournament */
function noteOn({ state, paused, played, hands }) {
  if (state === "finished") return _("Results");
  if (paused) return pgettext("a tournament", "Paused");
  return played + 1 === hands ? _("Secret bets") : _("Standings");
}

/** A tournament begins on an empty felt, so that the last round's result is not taken for its own. */
function clearFelt() {
  void sweepStage(new Pace("instant"));
  for (const paid of all(".paid")) paid.replaceChildren();
}

function draw() {
  const { tournament, round } = link.room;
  const number = link.room.closed ? null : (round.tournament?.number ?? null);
  if (number !== playedFor) {
    // Stakes that were meant for Coins must not be repeated as chips, nor the reverse.
    layout.adopt({});
    layout.settle();
    drawOwnRounds();
    /** @type {HTMLDialogElement} */ (one("#exact-sheet")).close();
  }
  playedFor = number;
  const isPlaying = number !== null;
  if (isPlaying && tournament?.first_round === round.number && all(".slot [data-card]").length) clearFelt();
  chipsCents = ownStanding()?.chips_cents ?? 0;
  layout.limits = isPlaying ? chipLimits : coinLimits;
  document.documentElement.classList.toggle("for-chips", isPlaying);
  exactLabel.textContent = isPlaying ? _("Stake in chips") : inCoins;
  [one("#purse").hidden, one("#own-chips").hidden] = [isPlaying, !isPlaying];
  one("#own-chips").dataset.chipsCents = String(chipsCents);
  one("#own-chips b").textContent = ownStanding() ? formatCoins(chipsCents) : "–";

  const hasJustEnded = tournament?.last_round === round.number - (link.room.closed ? 0 : 1);
  one("#tournament-bar").hidden = !(isPlaying || hasJustEnded);
  if (tournament) drawFigures(tournament);
  redraw();
}

roomEvents.addEventListener("shown", draw);
