/** Runs all of the judge's checks on a dealt round, with this browser's notes. Rooms and rounds' pages both use it. */

import { doubted } from "../proof/witness/finding.js";
import { _ } from "../words.js";
import { playedFor } from "./bets.js";
import {
  checkAgainstNote,
  checkAgainstSeenRoster,
  checkOwnResult,
  checkRound,
  checkShareCount,
  checkTerms,
  conclude,
} from "./judge.js";
import { partsIn, placedWagers, shoesExpected, stakedUnder } from "./notes.js";
import { checkShoe } from "./shoe.js";

// A share's acknowledgement or another tab's note may arrive just after the round, so wait before reporting a fault.
const SECOND_LOOK_MS = 1500;

export const waitForSecondLook = () => new Promise((resolve) => setTimeout(resolve, SECOND_LOOK_MS));

/**
 * @typedef {object} Case
 * @property {{table: string, room: string, owner: string, seedsRetiredAt: string | null}} where
 * @property {import("./messages.js").DealtRound} round
 * @property {Record<string, string>} names
 * @property {number | null} [toldSeat] The viewer's seat according to the site. Notes take precedence.
 * @property {import("./judge.js").Shown} [shown]
 * @property {Parameters<typeof checkAgainstSeenRoster>[1]} [seenRoster] What a page without a share saw of the round.
 * @property {import("./shoe.js").Expected[]} [expected] How the shoe must stand, going by rounds that the page holds.
 * @property {() => import("./judge.js").Check[]} [pageChecks] Faults that only the page itself can find.
 */

/** @type {(where: Case["where"], number: number) => ReturnType<typeof partsIn>} */
export const partsOf = (where, number) =>
  partsIn(where.room, where.owner).filter(
    (part) => part.number === number && part.seedsRetiredAt === where.seedsRetiredAt,
  );

/** @type {(heard: Pick<Case, "where" | "round" | "toldSeat">) => import("./messages.js").Bet | undefined} */
export function ownBetIn({ where, round, toldSeat }) {
  const parts = partsOf(where, round.number);
  const entry = round.roster.find(({ share_hash: hash }) => parts.some((part) => part.hash === hash));
  return round.bets.find(({ seat }) => seat === (entry?.seat ?? toldSeat));
}

/** @param {Case} heard */
function judge(heard) {
  const { where, round, names, shown, seenRoster, pageChecks } = heard;
  const parts = partsOf(where, round.number);
  const sent = parts.find((part) => part.sent)?.sent;
  const { table } = where;
  const checks = [
    ...checkRound(round, table, shown),
    ...checkShoe(
      table,
      round,
      [...shoesExpected(where), ...(heard.expected ?? [])],
      Boolean(ownBetIn(heard)?.wagers.length),
    ),
    ...parts.flatMap((part) => checkAgainstNote(round, part, placedWagers(part.hash, round.number, playedFor(round)))),
    // The site can hold back its answer to wagers until the share has gone, so the two notes may disagree.
    ...parts.flatMap((part) => checkTerms(round, table, [part, stakedUnder(part.hash) ?? part])),
    ...(seenRoster && !sent ? checkAgainstSeenRoster(round, seenRoster) : []),
    ...checkShareCount(parts.length, ownBetIn(heard)),
    ...checkOwnResult(round, table, ownBetIn(heard), shown),
    ...(pageChecks?.() ?? []),
  ];
  const finding = conclude(round, checks, names, sent !== undefined);
  if (!parts.length && partsIn(where.room, where.owner).some((part) => part.number === round.number)) {
    checks.push(
      doubted(_("The site says that it was restored from a backup, so this browser’s note of the round is of no use.")),
    );
  }
  return { ...finding, checks };
}

/** @param {Case} heard */
export async function hear(heard) {
  const finding = judge(heard);
  const isAnswerDue = partsOf(heard.where, heard.round.number).some((part) => part.sent && !part.acknowledged);
  const mayChange = finding.mark === "alarm" || (finding.mark === "unproved" && isAnswerDue);
  if (!mayChange && !heard.pageChecks?.().length) return finding;
  await waitForSecondLook();
  return judge(heard);
}
