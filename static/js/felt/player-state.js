/** Balance, allowance and seeds outside a deal: updates from the server, and the free top-up. */

import { one } from "../dom.js";
import { readOr } from "../proof/verify/shapes.js";
import { readUpdate } from "../proof/witness/fragments.js";
import { _ } from "../words.js";
import { feltEvents, isLocked, redraw } from "./betting.js";
import { notify, reportTrouble, retract, waitInSight } from "./notice.js";
import { answerTo } from "./requests.js";
import { announce } from "./stage/announcer.js";
import { swapIn } from "./stage/dealer.js";

// A dismissed reminder stays hidden this long, which is half the shortest time between reminders.
const REMINDER_REST_MS = 300_000;

let closedSign = "";

/** @type {(beats: HTMLTemplateElement[]) => boolean} */
let mayShow = (beats) => Boolean(readOr(() => readUpdate(beats)));

/** @param {typeof mayShow} check Replaces the default check of updates, and must call `readUpdate` itself. */
export function checkUpdatesWith(check) {
  mayShow = check;
}

/** @param {Pick<import("./requests.js").Answer, "beats" | "complaint">} answer Anything but a deal. */
export function showUpdate({ beats, complaint }) {
  if (!mayShow(beats)) return notify(_("The table’s answer cannot be trusted, so it is not shown."));
  for (const beat of beats) {
    const wasBarred = document.querySelector("[data-barred]") !== null;
    if (wasBarred ? "mayPlay" in beat.dataset : "onBreak" in beat.dataset) return location.reload();
    if ("mayPlay" in beat.dataset) retract(closedSign);
    closedSign = "mayPlay" in beat.dataset ? "" : (beat.dataset.closed ?? closedSign);
    reportTrouble(showUpdate, closedSign || undefined);
    swapIn(beat);
    const news = beat.content.querySelector("[data-notice]");
    if (news) notify(news.textContent, beat.content.querySelector("[data-notice-link]"));
  }
  if (!beats.length) notify(complaint);
  redraw();
}

// No top-up is sent during a deal, because the balance in its answer would give the result away.
one("#purse").addEventListener("htmx:confirm", (event) => isLocked() && event.preventDefault());
one("#purse").addEventListener("htmx:beforeSend", async (event) => {
  notify();
  const answer = await waitInSight(answerTo(event));
  // A room may begin a deal meanwhile. It fetches the balance itself after the verdict.
  if (isLocked() && answer.beats.length && document.querySelector(".in-room")) return;
  showUpdate(answer);
  if (answer.status === 200) feltEvents.dispatchEvent(new Event("top-up"));
  // The top-up button has gone, so move the focus to the balance.
  if (document.activeElement === document.body) one("#balance").focus();
  if (answer.status === 200) announce(_("Topped up. Balance %(amount)s.", { amount: one("#balance b").textContent }));
});

document.querySelector(".reminder")?.addEventListener("htmx:beforeSend", async (event) => {
  const answer = await answerTo(event);
  if (answer.status !== 204) return notify(answer.complaint);
  // The answer to a deal in flight would bring the reminder back, so keep removing it for a while.
  const empty = () => one("#reminder").replaceChildren();
  const watcher = new MutationObserver(empty);
  empty();
  watcher.observe(one("#reminder"), { childList: true });
  setTimeout(() => watcher.disconnect(), REMINDER_REST_MS);
  one(isLocked() && document.querySelector("#stop") ? "#stop" : "[data-spot]").focus({ preventScroll: true });
});
