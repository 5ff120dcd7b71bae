/** Redeals every hand of a room's shoe, and follows the shoe from its first hand to its latest. No DOM. */

import { isSameShoe, newShoe } from "../proof/verify/shoe.js";
import { doubted, failed } from "../proof/witness/finding.js";
import { _, ngettext } from "../words.js";
import { partsOf } from "./hearing.js";
import { checkAgainstSeenRoster, checkRound } from "./judge.js";
import { shoesExpected } from "./notes.js";
import { checkShoe, expectedAfter } from "./shoe.js";
import { aboutRound } from "./wording.js";

/** @typedef {import("./messages.js").DealtRound} Round */

/**
 * @param {import("./hearing.js").Case["where"]} where
 * @param {Round} round
 * @param {Round[]} neighbours
 * @returns {import("../proof/witness/finding.js").Check}
 */
export function checkWholeShoe(where, round, neighbours) {
  const { table } = where;
  const hands = [round, ...neighbours]
    .filter((each) => each.player && each.shoe?.number === round.shoe?.number)
    .sort((one, other) => one.number - other.number);
  const noted = shoesExpected(where);
  let due = newShoe(table, round.shoe?.number);
  for (const hand of hands) {
    const checks = [
      ...checkRound(hand, table),
      ...checkShoe(table, hand, noted, false),
      ...partsOf(where, hand.number).flatMap(({ sent }) => (sent ? checkAgainstSeenRoster(hand, sent) : [])),
    ];
    if (!hand.shoe || !isSameShoe(due, hand.shoe))
      checks.push(failed(_("The shoe is not as the hands before left it.")));
    const failure = checks.find(({ result }) => result === "failed");
    if (failure) return failed(aboutRound(hand.number, failure.text));
    due = expectedAfter(table, hand)?.shoe ?? due;
  }
  const leftOut = hands.filter((hand) => hand.roster.some((entry) => !entry.share)).length;
  if (leftOut) {
    return doubted(
      ngettext(
        "Every hand of this shoe follows from the last, but %(count)s hand was shuffled without one of its players.",
        "Every hand of this shoe follows from the last, but %(count)s hands were shuffled without one of their players.",
        leftOut,
      ),
    );
  }
  const text = ngettext(
    "This shoe has had %(count)s hand, which comes from its seeds.",
    "All %(count)s hands of this shoe come from their seeds, each from the cards that the last one left.",
    hands.length,
  );
  return { result: "passed", text };
}
