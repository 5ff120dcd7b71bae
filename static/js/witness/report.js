/** The witness's report on /fairness. */

import { make, one } from "../dom.js";
import { load, save } from "../storage.js";
import { judgePair } from "./judge.js";
import { MAX_DEALS, MAX_PAIRS, Notebook } from "./notebook.js";
import { shownPair } from "./sights.js";

const MAX_ALARMS_SHOWN = 8;
// Carries a rotation from this page to its answer.
const OFFER_KEY = "ganbate.rotation";

const panel = one("#witness");
const rotatedMessage = document.querySelector(".message.rotated");
const notebook = new Notebook(panel.dataset.owner ?? "");

/**
 * @param {number} count
 * @returns {string}
 */
function deals(count) {
  return `${count.toLocaleString("en-US")} deal${count === 1 ? "" : "s"}`;
}

/**
 * @param {import("./notebook.js").SeenPair} seen
 * @param {import("./judge.js").Judgement} judged
 * @returns {HTMLElement}
 */
function entryFor(seen, { sealed, verified, unwitnessed, alarms }) {
  const waiting = `${deals(seen.deals.length)} noted, to be checked when you rotate`;
  const sound = sealed ? waiting : `${deals(verified)} verified`;
  const when = `${new Date(seen.firstSeen).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium", timeZone: "UTC" })} UTC`;
  const unchecked = seen.deals.filter((deal) => deal.stakesUnchecked).length;
  const notes = [
    `Against the commitment ${seen.commitment.slice(0, 12)}…, first seen ${when}.`,
    unwitnessed && `${deals(unwitnessed)} unwitnessed: not seen here, as happens on another device or through the API.`,
    !seen.chosenHere &&
      "Its client seed was not chosen in this browser, which cannot vouch that the house did not pick it.",
    unchecked &&
      `In ${deals(unchecked)}, your rules set the stakes on the server, so the amounts and side are not checked.`,
    seen.dropped && `${deals(seen.dropped)} no longer kept.`,
  ];
  const finding = alarms.length ? "alarm" : sealed ? "waiting" : "verified";
  const headline = alarms.length ? "This pair failed the check" : sound;
  return make(
    "li",
    { "data-witness": finding },
    make("b", {}, headline),
    make("small", {}, notes.filter(Boolean).join(" ")),
  );
}

/** @param {string[]} alarms */
function soundAlarm(alarms) {
  const more = alarms.length > MAX_ALARMS_SHOWN ? [`And ${alarms.length - MAX_ALARMS_SHOWN} more.`] : [];
  one("#witness-alarms").append(...[...alarms.slice(0, MAX_ALARMS_SHOWN), ...more].map((text) => make("li", {}, text)));
  one("#witness-alarm").hidden = false;
}

async function report() {
  const pairs = notebook.pairs().toReversed();
  if (!pairs.length) throw new Error("This browser’s storage is blocked or full, so it cannot witness.");
  const query = new URLSearchParams(pairs.map((pair) => ["commitment", pair.commitment]));
  const answer = await fetch(`${panel.dataset.url}?${query}`).catch(() => undefined);
  if (!answer?.ok || answer.redirected)
    throw new Error("The site did not hand over its seeds, so nothing is verified. Reload to try again.");
  const site = await answer.json();
  const active = pairs.findIndex((seen) => seen.commitment === shownPair().commitment);
  const judged = pairs.map((seen, index) => ({ seen, found: judgePair(seen, site[seen.commitment], index > active) }));
  const worthTelling = judged.filter(
    ({ seen, found }, index) =>
      found.alarms.length ||
      found.unwitnessed ||
      seen.deals.length ||
      seen.dropped ||
      (index === active && !rotatedMessage),
  );
  one("#witness-report").replaceChildren(...worthTelling.map(({ seen, found }) => entryFor(seen, found)));
  const alarms = judged.flatMap(({ seen, found }) =>
    found.alarms.map((text) => `Pair ${seen.commitment.slice(0, 12)}… ${text}`),
  );
  const verified = judged[active + 1]?.found.verified;
  if (alarms.length) soundAlarm(alarms);
  else if (verified)
    rotatedMessage?.append(" ", make("b", {}, `This browser has verified ${deals(verified)} of that pair.`));
}

notebook.sawPair(shownPair());
const offer = /** @type {import("./notebook.js").Offer | undefined} */ (load(OFFER_KEY, "sessionStorage"));
save(OFFER_KEY, undefined, "sessionStorage");
if (offer) notebook.sawRotation(offer, shownPair(), rotatedMessage !== null);
one("#witness-bound").textContent = `It keeps the last ${MAX_PAIRS} pairs and ${deals(MAX_DEALS)}.`;
report().catch((error) =>
  one("#witness-report").replaceChildren(make("li", { "data-witness": "unable" }, error.message)),
);

one("#seeds form").addEventListener("submit", () => {
  const typed = /** @type {HTMLInputElement} */ (one("[name=client_seed]")).value;
  // The server drops ASCII white space alone, where `trim` would drop more.
  const seed = typed.replace(/^[ \t-\r]+|[ \t-\r]+$/g, "");
  save(OFFER_KEY, { promised: shownPair().next, seed }, "sessionStorage");
});
