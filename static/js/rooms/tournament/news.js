/** Tells a player what a tournament has done since they last looked: its start, a forfeit, hands missed and its end. */

import { formatCoins } from "../../amounts.js";
import { one } from "../../dom.js";
import { notify } from "../../felt/notice.js";
import { announce } from "../../felt/stage/announcer.js";
import { _, ngettext } from "../../words.js";
import { netOf } from "../bets.js";
import { lastSeenStanding, noteStandingSeen } from "../notes.js";
import { isTellingMissed, tellMissed } from "../proof.js";
import { link, ownStanding, roomEvents } from "../room.js";
import { showing, shownNumber } from "../showing.js";
import { LEAST_A_HAND_CENTS, STARTING_CHIPS_CENTS } from "./rules.js";
import { closeSheets, showEnd } from "./sheet.js";
import { progressInWords } from "./words.js";

/**
 * @typedef {import("../messages.js").Tournament} Tournament
 * @typedef {{number: number, played: number, chipsCents: number, isOver: boolean}} Seen
 */

/** This covers a page that opens while a screen is still showing the last round. */
const veil = one("#veil");
/** What this tab last showed while it was in sight. It is kept, so that a reload can say what was missed. */
let seen = lastSeenStanding(link.where);
/** @type {Seen | undefined} Where the account of missed hands begins, until the player dismisses it. */
let missedSince;

/** @type {(tournament: Tournament, before: Seen, own: import("./words.js").Standing) => void} */
function tellHands(tournament, before, own) {
  const [hands, last] = [tournament.played - before.played, showing.dealt?.ending?.round];
  const tookPart = last?.roster.some(({ seat, share }) => seat === own.seat && share);
  const now = { chips: formatCoins(own.chips_cents), place: own.place, players: tournament.standings.length };
  if (hands === 1 && last?.tournament?.hand === tournament.played && tookPart) {
    const forfeitCents = before.chipsCents + netOf(showing.dealt?.ownBet) - own.chips_cents;
    const amounts = { least: formatCoins(LEAST_A_HAND_CENTS), rest: formatCoins(Math.max(forfeitCents, 0)) };
    if (forfeitCents > 0 && !showing.dealt?.ownBet?.dropped) {
      notify(_("Each hand costs at least %(least)s, so you lost the %(rest)s that you did not bet.", amounts));
    }
    return announce(_("You have %(chips)s chips, and are in place %(place)s of %(players)s.", now));
  }
  missedSince = isTellingMissed() && missedSince?.number === before.number ? missedSince : before;
  const sentences = [
    ngettext(
      "%(count)s hand was dealt, and each costs at least %(least)s. You had %(before)s chips.",
      "%(count)s hands were dealt, and each costs at least %(least)s. You had %(before)s chips.",
      tournament.played - missedSince.played,
      { least: formatCoins(LEAST_A_HAND_CENTS), before: formatCoins(missedSince.chipsCents) },
    ),
    _("You have %(chips)s chips, and are in place %(place)s of %(players)s.", now),
  ];
  tellMissed(sentences.join(" "));
}

function tell() {
  const { tournament } = link.room;
  if (!tournament || document.hidden || !veil.hidden || showing.isBusy || shownNumber() < link.lastDealt) return;
  const { number, played, hands } = tournament;
  const [own, isOver] = [ownStanding(), tournament.state === "finished"];
  const isKnown = seen?.number === number;
  const before = seen && isKnown ? seen : { number, played: 0, chipsCents: STARTING_CHIPS_CENTS, isOver: false };
  if (isKnown && before.played === played && before.isOver === isOver) return;
  seen = { number, played, chipsCents: own?.chips_cents ?? 0, isOver };
  noteStandingSeen(link.where, seen);

  if (!isKnown && !isOver) closeSheets();
  if (!isKnown && !isOver && !played && own) {
    const amounts = { chips: formatCoins(STARTING_CHIPS_CENTS), hands, least: formatCoins(LEAST_A_HAND_CENTS) };
    notify(
      _(
        "The tournament has begun: %(hands)s hands, with %(chips)s chips each. Bet at least %(least)s a hand.",
        amounts,
      ),
    );
  }
  if (own && before.chipsCents && played > before.played) tellHands(tournament, before, own);
  if (!isOver && played + 1 === hands) announce(progressInWords(tournament));
  if (isOver && (isKnown || own)) showEnd({ afterCards: played > before.played });
}

roomEvents.addEventListener("shown", tell);
document.addEventListener("visibilitychange", tell);
new MutationObserver(tell).observe(veil, { attributeFilter: ["hidden"] });
