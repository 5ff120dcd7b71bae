/** Creates the table's witness, and shows its alarms and its milder remarks. */

import { one } from "../dom.js";
import { hint } from "../felt/notice.js";
import { balanceCents, page } from "../felt/page.js";
import { checkUpdatesWith } from "../felt/player-state.js";
import { translateAlarm } from "../proof/witness/alarms.js";
import { shownSeedPair } from "../proof/witness/evidence.js";
import { TableWitness } from "../proof/witness/table-witness.js";
import { whenSeated } from "./age-check.js";

/** @type {TableWitness | undefined} */
let current;

/** @returns {TableWitness} Call this only once the page has a player. A visitor has no seeds to witness. */
export function witness() {
  current ??= startWitness();
  return current;
}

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

whenSeated(witness);
