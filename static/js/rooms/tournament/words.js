/** How pages speak of a tournament. */

import { _ } from "../../words.js";

/**
 * @typedef {import("../messages.js").Tournament} Tournament
 * @typedef {Tournament["standings"][number]} Standing
 */

/** @type {(standing: Standing) => string} A deleted player has no name. */
export const nameOf = ({ name, seat }) => name || _("Seat %(number)s", { number: seat });

/** @type {(tournament: Tournament) => string} */
export function progressInWords({ state, paused, ended_early: isEnded, played, hands }) {
  if (state === "finished") {
    return isEnded
      ? _("The host ended it after %(played)s of %(hands)s hands.", { played, hands })
      : played < hands
        ? _("Everyone ran out of chips in hand %(played)s of %(hands)s.", { played, hands })
        : _("All %(hands)s hands have been played.", { hands });
  }
  if (isEnded) return _("The tournament ends after this hand.");
  if (paused) return _("The host has paused the tournament.");
  return played + 1 === hands
    ? _("The last hand: bets are secret until the cards come.")
    : _("Hand %(hand)s of %(hands)s", { hand: played + 1, hands });
}

/** @type {(tournament: Tournament) => string} */
export function winnersInWords({ standings, played }) {
  const winners = standings.filter(({ place }) => place === 1).map(nameOf);
  if (!played) return _("No hand was played");
  if (winners.length === 1) return _("%(name)s wins!", { name: winners[0] });
  if (winners.length > 3) return _("%(count)s players share first place", { count: winners.length });
  const names = new Intl.ListFormat(document.documentElement.lang).format(winners);
  return _("%(names)s share first place", { names });
}
