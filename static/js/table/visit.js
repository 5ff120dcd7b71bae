/** The Reset button of "This visit". The figures themselves come over the socket. */

import { answerTo } from "../felt/requests.js";
import { swapIn } from "../felt/stage/dealer.js";
import { fragmentsOf } from "../proof/witness/fragments.js";
import { witness } from "./witness.js";

document.querySelector("#reset-visit")?.addEventListener("htmx:beforeSend", async (event) => {
  const { beats, complaint } = await answerTo(event);
  for (const beat of beats) if (witness().strictly(() => fragmentsOf(beat, "visit"))) swapIn(beat);
  document.querySelector("#visit-error")?.replaceChildren(beats.length ? "" : complaint);
});
