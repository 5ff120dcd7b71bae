/** What a room's page says of a round. The words are the browser's own, so that a dishonest site cannot soften them. */

import { _ } from "../words.js";

/** @typedef {keyof typeof MARKS} Mark */

export const MARKS = { proved: _("Proved"), checked: _("Checked"), unproved: _("Not proved"), alarm: _("Failed") };

/**
 * These are all the reasons that the site may give for not playing a seat's wagers.
 * @type {Record<string, string>}
 */
export const WHY_DROPPED = {
  left_out: _(
    "Your wagers were not played, because the site had lost touch with this device when betting closed. They cost you nothing.",
  ),
  left: _("Your wagers were not played, because you gave up your seat."),
  removed: _("Your wagers were not played, because the host removed your seat."),
  room_closed: _("Your wagers were not played, because the room was closed."),
  table_closed: _("Your wagers were not played, because the staff closed the table."),
  seeds_retired: _("Your wagers were not played, because the site reset its shuffles."),
  insufficient_coins: _("Your wagers were not played, because you no longer had the Coins for them."),
  wager_limit: _("Your wagers were not played, because they would have passed your daily limit on wagers."),
  loss_limit: _("Your wagers were not played, because they could have passed your daily limit on loss."),
  on_break: _("Your wagers were not played, because you are on a break."),
  suspended: _("Your wagers were not played, because the staff suspended this account."),
  not_placed: _("Your wagers were not played."),
};

/** @type {(reason: string, inChips?: boolean) => string} A tournament's hand has a cost even if it is missed. */
export const whyDropped = (reason, inChips) =>
  inChips && reason === "left_out"
    ? _("Your wagers were not played, because the site had lost touch with this device when betting closed.")
    : WHY_DROPPED[reason];

/** @type {(amount: string) => string} A column of figures keeps its cents, but an amount on its own drops “.00”. */
export const briefly = (amount) => amount.replace(/\.00$/, "");

/**
 * The site counts rounds from 0, and people count from 1.
 * @type {(number: number) => string}
 */
export const roundName = (number) => _("Round %(number)s", { number: number + 1 });

/** @type {(number: number, finding: string) => string} */
export const aboutRound = (number, finding) => _("Round %(number)s: %(finding)s", { number: number + 1, finding });
