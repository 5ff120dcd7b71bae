/** Creates the table's witness, and shows its alarms and its milder remarks. */

import { one } from "../dom.js";
import { hint } from "../felt/notice.js";
import { balanceCents, page } from "../felt/page.js";
import { checkUpdatesWith } from "../felt/player-state.js";
import { translateAlarm } from "../proof/witness/alarms.js";
import { shownSeedPair } from "../proof/witness/evidence.js";
import { TableWitness } from "../proof/witness/table-witness.js";

/** A visitor has none, since they cannot bet. */
export const witness = /** @type {TableWitness} */ (page.owner ? startWitness() : undefined);

function startWitness() {
  const started = new TableWitness(
    page,
    { seedPair: shownSeedPair(), balanceCents: balanceCents() },
    {
      alarm(english) {
        if (!one("#table-alarm").hidden) return;
        one("#table-alarm-cause").textContent = translateAlarm(english);
        one("#table-alarm").hidden = false;
      },
      remark(text) {
        // The line may be below the screen's edge, so a new remark also passes over the felt.
        if (text && text !== one("#witness-remark").textContent) hint(text);
        one("#witness-remark").textContent = text;
      },
    },
  );
  checkUpdatesWith((beats) => started.hearUpdate(beats));
  return started;
}
