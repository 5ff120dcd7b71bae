/** Sends a move to the site, and says why if it was not made. */

import { all, one } from "../dom.js";
import { waitInSight } from "../felt/notice.js";
import { socketEvents } from "../felt/socket.js";
import { _ } from "../words.js";
import { readDone } from "./messages.js";
import { link } from "./room.js";

/** Why the site has shut this page out, as after a sign-out, or "" if it has not. */
let turnedAway = "";
/** @type {Set<string>} */
const unanswered = new Set();

/**
 * @param {ReturnType<import("./seat.js").Seat["sit"]>} answer
 * @returns {Promise<string>} Why the move was not made, or "".
 */
export async function refusalIn(answer) {
  const reply = await waitInSight(answer);
  if (reply.type === "lost") return turnedAway || _("The room cannot be reached. Try again.");
  return reply.type === "refused" ? reply.detail : "";
}

/** @param {object} message */
export const move = (message) => refusalIn(link.ask(message, readDone));

/**
 * Make a move from a sheet, which looks busy until the answer comes and then shows any refusal. The same move is not
 * sent again meanwhile.
 * @param {HTMLElement} sheet
 * @param {object} message
 */
export async function moveFrom(sheet, message) {
  const [error, key] = [one(".error", sheet), JSON.stringify(message)];
  if (unanswered.has(key)) return;
  unanswered.add(key);
  error.textContent = "";
  sheet.ariaBusy = "true";
  error.textContent = await move(message);
  unanswered.delete(key);
  sheet.ariaBusy = String(unanswered.size > 0);
  if (error.textContent) error.scrollIntoView({ block: "nearest" });
}

// An open sheet covers the felt's notice, so it gives the reason too.
socketEvents.addEventListener("turned-away", (event) => {
  const reason = /** @type {CustomEvent} */ (event).detail ?? "";
  if (reason === turnedAway) return;
  turnedAway = reason;
  for (const error of all("#sit-error, #room-error, #tournament-error")) error.textContent = reason;
});
