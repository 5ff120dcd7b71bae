/** Shows each reaction beside its seat at once. Phones follow the screen, so none can give a result away. */

import { socketEvents } from "../../felt/socket.js";
import { readReaction } from "../messages.js";
import { bubbleOf } from "../pieces.js";
import { cues, link, screenEvents } from "./room.js";
import { showing } from "./showing.js";

const REACTION_MS = 4000;

/** @type {Map<number, string>} If phones are not following, their reactions wait here for the verdict. */
const held = new Map();

function showReactions() {
  if (showing.isBusy && !cues.isOn(link.lastDealt)) return;
  for (const [seat, reaction] of held) {
    const [row, bubble] = [document.querySelector(`#standings > [data-seat="${seat}"]`), bubbleOf(reaction)];
    row?.querySelector(".bubble")?.remove();
    row?.append(bubble);
    setTimeout(() => bubble.remove(), REACTION_MS);
  }
  held.clear();
}

screenEvents.addEventListener("shown", showReactions);
socketEvents.addEventListener("reaction", (event) => {
  const heard = link.read(readReaction, /** @type {CustomEvent} */ (event).detail);
  if (heard) held.set(heard.seat, heard.reaction);
  showReactions();
});
