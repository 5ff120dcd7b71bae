/** Says whether a round checked out. A screen adds no share to the shuffle, so it never calls a round proved. */

import { one } from "../../dom.js";
import { _ } from "../../words.js";
import { witness } from "./room.js";

const line = one("#proof-line");
const words = one("span", line);
const waiting = words.textContent;
/** @type {number | undefined} */
let awaited;

/** @type {(round: import("../messages.js").Round | undefined, finding: import("../witness.js").Summary) => string} */
function inPlainWords(round, { mark, text }) {
  if (mark === "alarm" || !round) return _("This round failed the check.");
  if (!round.winner) return _("No cards were dealt in this round.");
  if (mark === "checked")
    return _("Checked: the cards and payouts add up. Only a player’s phone can prove the shuffle.");
  return round.roster.every((entry) => entry.share)
    ? text
    : _("Not proved: the cards and payouts add up, but a player missed the shuffle.");
}

/** @param {{mark: string, text: string}} finding It replaces whatever is said of the last round. */
export function showFinding({ mark, text }) {
  awaited = undefined;
  line.dataset.proof = mark;
  words.textContent = text;
}

export const clearProof = () => showFinding({ mark: "none", text: waiting });

/** @param {import("../witness.js").Dealt} dealt */
export async function prove(dealt) {
  awaited = dealt.number;
  const finding = await witness.judge(dealt, { wasSeen: true });
  if (awaited !== dealt.number) return;
  line.dataset.round = String(dealt.number);
  showFinding({ mark: finding.mark, text: inPlainWords(dealt.ending?.round, finding) });
}
