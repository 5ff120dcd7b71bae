/** The story of a deal that was played alone, as the table's witness judges it. */

import { readOr } from "../../proof/verify/shapes.js";
import { checkAsWitness, checkClaim, checkHandBefore } from "../checks.js";
import { claimed } from "../claim.js";
import { judgeOwnNotes } from "../own-notes.js";
import { pageClaim, tellFinding, tellOpening, tellSealing, tellUnreadable } from "./telling.js";

async function tell() {
  const said = pageClaim();
  const judged = await judgeOwnNotes();
  const seen = judged.find((each) => each.seen.commitment === said.server_seed_hash)?.seen;
  tellSealing(said.server_seed_hash, said.client_seed, {
    kept: Boolean(seen?.deals.some((deal) => deal.nonce === said.nonce)),
    added: Boolean(seen?.chosenHere && seen.clientSeed === said.client_seed),
  });
  if (said.server_seed) {
    const claim = readOr(() => claimed(said));
    if (claim) {
      tellOpening(claim, claim.server_seed_hash);
      tellFinding([...checkClaim(claim), ...checkHandBefore(claim), ...checkAsWitness(claim, judged)]);
    } else tellUnreadable();
  }
}

void tell();
