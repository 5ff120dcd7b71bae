/** Replaces a client seed that the server chose with one made in the browser. */

import { one } from "../dom.js";
import { reportTrouble } from "../felt/notice.js";
import { showUpdate } from "../felt/player-state.js";
import { backOff, sendUntilAnswered } from "../felt/requests.js";
import { shownSeedPair } from "../proof/witness/evidence.js";
import { noteOffer, offers } from "../proof/witness/offers.js";
import { newClientSeed } from "../random.js";
import { _ } from "../words.js";
import { witness } from "./witness.js";

/** @returns {boolean} */
export function serverChoseSeed() {
  return document.querySelector("[data-server-chose]") !== null;
}

/** Keep trying until the seed is replaced, because nothing can be dealt until then. */
export async function replaceServersSeed() {
  for (let attempt = 0; serverChoseSeed(); attempt++) {
    if (attempt) await backOff(attempt - 1);
    const promised = shownSeedPair().next;
    // Every try sends the same seed, or the house could fail each one until it liked the cards.
    const earlier = offers().find((offer) => offer.from && offer.promised === promised);
    const seed = earlier?.seed ?? newClientSeed();
    const offer =
      earlier?.id ?? noteOffer(promised, seed, witness().notebook.seedPairs().length > 1 ? "site" : "table");
    const values = { client_seed: seed, next_server_seed_hash: promised, offer };
    const answer = await sendUntilAnswered(one("#seeds"), values, _("The connection dropped. Trying again."));
    if (answer.beats.length) showUpdate(answer);
    else {
      const trouble = _("Your secret is not added yet; the table keeps trying.");
      reportTrouble(replaceServersSeed, `${trouble} ${answer.complaint}`);
    }
  }
  reportTrouble(replaceServersSeed);
}
