/** Balance, allowance and seeds outside a deal: updates from the server, and the free top-up. */

import { one } from "../dom.js";
import { announce } from "../stage/announcer.js";
import { swapIn } from "../stage/dealer.js";
import { isLocked, redraw } from "./betting.js";
import { notify, page } from "./page.js";
import { post } from "./wire.js";
import { witnessPair } from "./witness.js";

/** @param {Pick<import("./wire.js").Answer, "beats" | "complaint">} answer Anything but a deal. */
export function showUpdate({ beats, complaint }) {
  // This browser has been signed out, or in as someone else, since the page was drawn.
  if (beats.some((beat) => beat.dataset.owner !== page.owner)) return location.reload();
  const breakBegan = beats.some((beat) => "onBreak" in beat.dataset) && !document.querySelector("[data-barred]");
  if (breakBegan) return location.reload();
  if (beats.length) beats.forEach(swapIn);
  else notify(complaint);
  witnessPair();
  redraw();
}

one("#purse").addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  // Its answer holds the balance, which would give a deal under way away.
  if (isLocked() || form.ariaBusy) return;
  form.ariaBusy = "true";
  notify();
  const answer = await post(form.action, {});
  form.ariaBusy = null;
  showUpdate(answer);
  if (answer.status !== 200) return;
  one("[data-balance-cents]").focus();
  announce(`Topped up. Balance ${one("[data-balance-cents] b").textContent}.`);
});

document.querySelector(".reminder")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const answer = await post(/** @type {HTMLFormElement} */ (event.target).action, {});
  if (answer.status !== 204) return notify(answer.complaint);
  one("#reminder").replaceChildren();
  one(isLocked() ? "#stop" : "[data-spot]").focus({ preventScroll: true });
});
