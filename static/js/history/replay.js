/** Replays a past deal on its own page. */

import { all, one, setAvailable } from "../dom.js";
import { allowSkipping, playBeats, sweepStage } from "../felt/stage/dealer.js";
import { Pace } from "../felt/stage/pace.js";
import { preferences } from "../preferences.js";

const button = /** @type {HTMLButtonElement} */ (one("#replay"));
button.disabled = false;
button.addEventListener("click", async () => {
  if (button.ariaDisabled === "true") return;
  setAvailable(button, false);
  // A replay is never instant, because that would show nothing.
  const pace = new Pace(preferences.speed === "instant" ? "fast" : preferences.speed);
  const stopListening = allowSkipping(one(".felt"), pace);
  await sweepStage(pace);
  await playBeats(all("#beats template"), pace);
  stopListening();
  setAvailable(button, true);
});
