/** Fetches the squeeze, which only a player who squeezes needs. */

import { one } from "../../dom.js";
import { preferenceEvents, preferences } from "../../preferences.js";
import { _ } from "../../words.js";
import { notify } from "../notice.js";

/** @returns {Promise<typeof import("./squeeze.js") | undefined>} */
export async function loadSqueeze() {
  if (!preferences.squeeze) return;
  return import(one("#squeeze").dataset.script ?? "").catch(() =>
    notify(_("The squeeze could not be loaded, so cards turn by themselves. Reload the page.")),
  );
}

void loadSqueeze();
preferenceEvents.addEventListener("change", loadSqueeze);
