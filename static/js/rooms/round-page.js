/** Checks the round that its own page shows. */

import { formatCoins, signed } from "../amounts.js";
import { all, one } from "../dom.js";
import { ShapeError } from "../proof/verify/shapes.js";
import { cardIn } from "../proof/witness/felt.js";
import { failed, same, showChecks, showFinding } from "../proof/witness/finding.js";
import { _ } from "../words.js";
import { netOf } from "./bets.js";
import { hear } from "./hearing.js";
import { readClaim } from "./messages.js";
import { expectedAfter, insistOnTable } from "./shoe.js";
import { checkWholeShoe } from "./whole-shoe.js";

const FINDINGS = {
  alarm: { finding: "alarm", headline: _("This round failed the check") },
  proved: { finding: "verified", headline: _("Proved in your browser") },
  checked: { finding: "verified", headline: _("Checked in your browser") },
  unproved: { finding: "dismissed", headline: _("Not proved") },
};

/** @returns {import("./judge.js").Shown | undefined} */
function shownOnFelt() {
  const winner = document.querySelector("[data-verdict]")?.getAttribute("data-verdict");
  const hands = ["player", "banker"].map((side) => all(`[data-hand="${side}"] .slot:has(*)`).map(cardIn));
  return winner || hands.flat().length ? { hands, winner: winner ?? "" } : undefined;
}

/**
 * @param {import("./messages.js").DealtRound} round
 * @returns {boolean} Whether the table of wagers shows the round's own stakes, payouts and nets.
 */
function showsItsWagers(round) {
  const shown = all("[data-bet-seat]").map((row) => [
    Number(row.dataset.betSeat),
    all("[data-figure]", row).map((figure) => [figure.dataset.figure, figure.textContent]),
  ]);
  const recorded = round.bets
    .filter((bet) => bet.wagers.length)
    .map((bet) => {
      const stakes = bet.wagers.map((wager) => [wager.spot, formatCoins(wager.stake_cents)]);
      const payouts = bet.wagers.map((wager) => [wager.spot, formatCoins(wager.payout_cents ?? 0)]);
      return [bet.seat, bet.dropped ? stakes : [...stakes, ...payouts, ["net", signed(netOf(bet))]]];
    });
  return same(shown, recorded);
}

async function check() {
  try {
    const { round, neighbours, names, table, room, owner, ...claim } = readClaim(
      JSON.parse(one("#round-data").textContent),
    );
    const where = { table, room: room ?? "", owner, seedsRetiredAt: claim.seeds_retired_at };
    for (const each of [round, ...neighbours]) insistOnTable(table, each);
    const expected = neighbours.flatMap((each) => expectedAfter(table, each) ?? []);
    const faults = showsItsWagers(round) ? [] : [failed(_("The wagers on this page differ from the round’s record."))];
    const heard = { where, round, names, expected, shown: shownOnFelt() };
    const ofShoe = document.querySelector("[data-whole-shoe]") ? [checkWholeShoe(where, round, neighbours)] : [];
    const failures = [...faults, ...ofShoe.filter(({ result }) => result !== "passed")];
    const finding = await hear({ ...heard, pageChecks: () => failures });
    return { ...finding, checks: [...ofShoe.filter(({ result }) => result === "passed"), ...finding.checks] };
  } catch (error) {
    if (!(error instanceof ShapeError || error instanceof SyntaxError)) throw error;
    const checks = [failed(_("The site’s record of the round cannot be read."))];
    return /** @type {const} */ ({ mark: "alarm", text: "", checks });
  }
}

void check().then(({ mark, text, checks }) => {
  showChecks(checks);
  showFinding({ ...FINDINGS[mark], notes: mark === "alarm" ? "" : text });
});
