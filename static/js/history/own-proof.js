/** Checks a player's own deal, against its seeds and against what the witness noted. */

import { one } from "../dom.js";
import { checkOwnDeal } from "./checks.js";
import { judgeOwnNotes } from "./own-notes.js";
import { showProof } from "./proof.js";

void judgeOwnNotes().then((judged) => {
  if (one("#proof").dataset.claim) showProof(checkOwnDeal(document, judged));
});
