/** Joins a page's cues to its socket, and keeps the result covered on a page that opens while a screen shows it. */

import { one } from "../../dom.js";
import { socketEvents } from "../../felt/socket.js";
import { Cues } from "./cues.js";

/** @param {import("../link.js").Link} link */
export function listenForCues(link) {
  const cues = new Cues(link);
  socketEvents.addEventListener("cue", (event) => cues.hearCue(/** @type {CustomEvent} */ (event).detail));
  socketEvents.addEventListener("peel", (event) => cues.hearPeel(/** @type {CustomEvent} */ (event).detail));
  void cues.reach(link.lastDealt, Infinity).then(() => {
    one("main").classList.remove("veiled");
    one("#veil").hidden = true;
  });
  return cues;
}
