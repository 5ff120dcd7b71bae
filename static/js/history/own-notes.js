/** The witness on a page that proves a player's own deal or shoe. */

import { one } from "../dom.js";
import { judgeSeedPairs, undismissed } from "../proof/witness/judge.js";
import { askSite, notebook, witnessPage } from "../proof/witness/page-witness.js";

/**
 * Judge all the notes, and show the alarm if there is one. If the site swapped a commitment too, looking up only this
 * page's would find nothing wrong.
 * @returns {Promise<import("./checks.js").Judged>}
 */
export async function judgeOwnNotes() {
  witnessPage();
  const seedPairs = notebook.seedPairs();
  const site = seedPairs.length ? await askSite(seedPairs) : undefined;
  const judged =
    site === undefined
      ? seedPairs.map((seen) => ({ seen, alarms: undismissed(seen) }))
      : judgeSeedPairs(seedPairs, site);
  one("#witness").hidden = !judged.some(({ alarms }) => alarms.length);
  return judged;
}
