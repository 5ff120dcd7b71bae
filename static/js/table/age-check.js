/** Seats a new guest without loading the page again, which would take a slow phone over a second. */

import { all } from "../dom.js";
import { notify, waitInSight } from "../felt/notice.js";
import { page } from "../felt/page.js";
import { showUpdate } from "../felt/player-state.js";
import { answerTo } from "../felt/requests.js";
import { announce } from "../felt/stage/announcer.js";

/** @type {(() => unknown)[]} */
const waiting = [];

/** @param {() => unknown} begin It is called once the page has a player, which for most pages is at once. */
export function whenSeated(begin) {
  if (page.owner) begin();
  else waiting.push(begin);
}

document.querySelector(".confirm-age")?.addEventListener("htmx:beforeSend", async (event) => {
  notify();
  const answer = await waitInSight(answerTo(event));
  // If this browser already has a player, as after signing in in another tab, htmx reloads the page.
  if (answer.status === 204) return;
  showUpdate(answer);
  if (!document.querySelector("[data-seed-pair]")) return;
  page.owner = answer.beats[0].dataset.owner ?? "";
  for (const part of all("[data-until-seated], main > .message")) part.remove();
  for (const part of all("[data-once-seated]")) part.hidden = false;
  for (const begin of waiting) begin();
  announce(document.querySelector("#balance")?.textContent.trim() ?? "");
});
