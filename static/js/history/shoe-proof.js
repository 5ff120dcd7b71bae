/** Checks a player's own shoe, once all its seeds are revealed. */

import { one } from "../dom.js";
import { showChecks, showFinding } from "../proof/witness/finding.js";
import { judgeOwnNotes } from "./own-notes.js";
import { checkShoe } from "./shoe-checks.js";

void judgeOwnNotes().then((judged) => {
  const { claim } = one("#proof").dataset;
  if (!claim) return;
  const { checks, finding } = checkShoe(claim, judged);
  showChecks(checks);
  showFinding(finding);
});
