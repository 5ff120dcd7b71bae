/** The story of a deal in a room, as the room's judge hears it. */

import { readOr } from "../../proof/verify/shapes.js";
import { doubted } from "../../proof/witness/finding.js";
import { hear, partsOf } from "../../rooms/hearing.js";
import { readClaim } from "../../rooms/messages.js";
import { expectedAfter, insistOnTable } from "../../rooms/shoe.js";
import { _ } from "../../words.js";
import { pageClaim, tellFinding, tellOpening, tellSealing, tellUnreadable } from "./telling.js";

async function tell() {
  const claim = readOr(() => {
    const read = readClaim(pageClaim());
    for (const each of [read.round, ...read.neighbours]) insistOnTable(read.table, each);
    return read;
  });
  if (!claim) return tellUnreadable();
  const { round, neighbours, names, table, room, owner } = claim;
  const { server_seed, client_seed, player, banker, shoe, number: nonce } = round;
  if (!client_seed || !player || !banker) return tellUnreadable();

  const where = { table, room: room ?? "", owner, seedsRetiredAt: claim.seeds_retired_at };
  const part = partsOf(where, nonce).find((each) => each.sent);
  const commitment = part?.sent?.commitment ?? round.server_seed_hash;
  const added = Boolean(part && round.roster.some((entry) => entry.share === part.share));
  tellSealing(commitment, client_seed, { kept: Boolean(part), added });
  tellOpening({ table, server_seed, client_seed, nonce, shoe, hands: [player.cards, banker.cards] }, commitment);

  const expected = neighbours.flatMap((each) => expectedAfter(table, each) ?? []);
  const { mark, checks } = await hear({ where, round, names, expected });
  // The judge weighs these two doubts in its mark, and lists no check for them.
  if (mark === "checked") {
    checks.push(
      doubted(_("This browser has no note of the bet, so you have only the site’s word for what came before it.")),
    );
  }
  if (round.roster.some((entry) => !entry.share)) {
    checks.push(
      doubted(
        _("One player’s part of the secret was left out. A house that leaves parts out can choose between deals."),
      ),
    );
  }
  tellFinding(checks);
}

void tell();
