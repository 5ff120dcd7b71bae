/** Tells the server this browser's time zone, so that pages show local times. */

import { all } from "./dom.js";

const COOKIE_SECONDS = 400 * 24 * 60 * 60;

/** Store the zone in a cookie. A first page is drawn before the server knows the zone, so correct its times. */
export function reportZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
  const secure = location.protocol === "https:" ? "; Secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API is missing on plain HTTP.
  document.cookie = `ganbate_zone=${zone}; Path=/; Max-Age=${COOKIE_SECONDS}; SameSite=Lax${secure}`;
  // A failure does no harm, because each time is shown with its offset from UTC.
  if (zone !== document.documentElement.dataset.zone) redrawClocks().catch(() => {});
}

/** The times are replaced where they stand, because a reload would lose a message or a secret that is shown once. */
async function redrawClocks() {
  const clocks = all("[data-clock]");
  if (!clocks.length) return;
  const asked = clocks.map((clock) => ["clock", `${clock.dataset.clock} ${clock.getAttribute("datetime") ?? ""}`]);
  const answer = await (await fetch(`/clocks?${new URLSearchParams(asked)}`)).json();
  for (const [place, clock] of clocks.entries()) {
    if (answer.clocks[place] && clock.isConnected) clock.outerHTML = answer.clocks[place];
  }
}

/**
 * Write a time that only this browser knows, as the server writes the others.
 * @param {number | string} time
 * @returns {string}
 */
export function formatMoment(time) {
  const when = new Date(time);
  const language = globalThis.document?.documentElement.lang ?? "en";
  const format = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" });
  const ahead = -when.getTimezoneOffset();
  const [hours, minutes] = [Math.floor(Math.abs(ahead) / 60), Math.abs(ahead) % 60];
  const offset = ahead ? `${ahead > 0 ? "+" : "−"}${hours}${minutes ? `:${minutes}` : ""}` : "";
  return `${when.toLocaleString(language === "en" ? "en-GB" : language, format)} UTC${offset}`;
}
