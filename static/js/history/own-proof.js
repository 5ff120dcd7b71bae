/** Checks a player's own deal, against its seeds and against what the witness noted. */

import { one } from "../dom.js";
import { judgeSeedPairs, undismissed } from "../proof/witness/judge.js";
import { askSite, notebook, witnessPage } from "../proof/witness/page-witness.js";
import { checkOwnDeal } from "./checks.js";
import { showProof } from "./proof.js";

async function prove() {
  const seedPairs = notebook.seedPairs();
  // Judge all the notes. If the site swapped the commitment too, looking up this deal's would find nothing wrong.
  const site = seedPairs.length ? await askSite(seedPairs) : undefined;
  const judged =
    site === undefined
      ? seedPairs.map((seen) => ({ seen, alarms: undismissed(seen) }))
      : judgeSeedPairs(seedPairs, site);
  one("#witness").hidden = !judged.some(({ alarms }) => alarms.length);
  if (one("#proof").dataset.claim) showProof(checkOwnDeal(document, judged));
}

witnessPage();
void prove();
