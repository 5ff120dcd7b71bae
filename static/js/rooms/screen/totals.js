/** The total on each spot, and a round's biggest wins. */

import { formatCoins, signed } from "../../amounts.js";
import { all, make, one } from "../../dom.js";
import { playSound } from "../../felt/stage/sound.js";
import { _ } from "../../words.js";
import { netOf, stakesOf } from "../bets.js";
import { briefly } from "../wording.js";
import { screenEvents } from "./room.js";
import { showing } from "./showing.js";

const WINNERS_NAMED = 3;

let drawn = { number: -1, cents: 0 };

/** @param {import("../messages.js").Round} round */
export function drawTotals(round) {
  const isSecret = round.state !== "dealt" && round.tournament?.secret;
  const bets = round.bets.filter((bet) => !bet.dropped);
  let allCents = 0;
  for (const total of all("[data-total]")) {
    const stakeOf = (/** @type {import("../messages.js").Bet} */ bet) => stakesOf(bet)[String(total.dataset.total)];
    const backers = bets.filter(stakeOf).sort((one, other) => stakeOf(other) - stakeOf(one));
    const cents = backers.reduce((sum, bet) => sum + stakeOf(bet), 0);
    allCents += cents;
    total.dataset.cents = String(cents);
    one(".total-amount", total).textContent = isSecret ? "?" : cents ? briefly(formatCoins(cents)) : "–";
    one(".total-backers", total).replaceChildren(
      ...backers.map(({ seat }) => make("i", { "data-seat": String(seat) })),
    );
  }
  if (round.state === "betting" && allCents > (round.number === drawn.number ? drawn.cents : 0)) playSound("chip");
  drawn = { number: round.number, cents: allCents };
}

/** @type {(ending: import("../messages.js").Ending | undefined) => import("../messages.js").Bet[]} Biggest first. */
const winningBets = (ending) =>
  ending?.round.bets.filter((bet) => netOf(bet) > 0).sort((one, other) => netOf(other) - netOf(one)) ?? [];

/** @param {import("../messages.js").Ending | undefined} ending */
export function drawWinners(ending) {
  const rows = winningBets(ending)
    .slice(0, WINNERS_NAMED)
    .map((bet) =>
      make(
        "li",
        { "data-seat": String(bet.seat) },
        make("bdi", { translate: "no" }, ending?.names[bet.seat] || _("Seat %(number)s", { number: bet.seat })),
        make("b", {}, briefly(signed(netOf(bet)))),
      ),
    );
  one("#winners").replaceChildren(...rows);
}

screenEvents.addEventListener("verdict", () => winningBets(showing.dealt?.ending).length && playSound("win"));
