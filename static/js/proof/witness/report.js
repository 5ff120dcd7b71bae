/** The witness's report on /fairness, and its alarm. */

import { all, make, one } from "../../dom.js";
import { _, ngettext } from "../../words.js";
import { translateAlarm } from "./alarms.js";
import { showFinding } from "./finding.js";
import { judgeSeedPairs, undismissed } from "./judge.js";
import { MAX_DEALS, MAX_SEED_PAIRS } from "./notebook.js";
import { offers } from "./offers.js";
import { askSite, notebook, rotatedMessages, witnessPage } from "./page-witness.js";
import { followShoes } from "./shoe-chain.js";
import { describe, summarise } from "./wording.js";

const MAX_ALARMS_SHOWN = 8;

/** @param {import("./judge.js").Judgement[]} judged Oldest first. */
function drawReport(judged) {
  const worthTelling = judged.filter(
    ({ seen, sealed, unwitnessed, alarms }) =>
      alarms.length + unwitnessed + seen.deals.length + seen.dropped + seen.dismissed.length ||
      (sealed && !rotatedMessages.length),
  );
  const links = followShoes(judged.map(({ seen }) => seen));
  const entries = worthTelling.toReversed().map((judgement) => {
    const { finding, headline, notes } = describe(judgement, links);
    return make("li", { "data-witness": finding }, make("b", {}, headline), make("small", {}, notes));
  });
  one("#witness-report").replaceChildren(...entries);
}

/** @param {{seen: import("./notebook.js").SeenSeedPair, alarms: string[]}[]} judged */
function drawAlarm(judged) {
  const texts = judged
    .toReversed()
    .flatMap(({ seen, alarms }) =>
      alarms.map(
        (text) =>
          `${_("Seed pair %(commitment)s…", { commitment: seen.commitment.slice(0, 12) })} ${translateAlarm(text)}`,
      ),
    );
  const unshown = texts.length - MAX_ALARMS_SHOWN;
  // Translators: This ends a list of alarms.
  const more = unshown > 0 ? [_("And %(number)s more.", { number: unshown })] : [];
  const shown = [...texts.slice(0, MAX_ALARMS_SHOWN), ...more];
  one("#witness-alarms").replaceChildren(...shown.map((text) => make("li", {}, text)));
  one("#witness-alarm").hidden = !texts.length;
  one("#dismissed-evidence").hidden = !judged.some(({ seen }) => seen.dismissed.length);
}

/** @param {object} evidence */
function download(evidence) {
  const savedAt = new Date().toISOString();
  const text = JSON.stringify({ site: location.origin, savedAt, ...evidence }, null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  make("a", { href, download: `ganbate-evidence-${savedAt.slice(0, 10)}.json` }).click();
}

async function report() {
  const seedPairs = notebook.seedPairs();
  const site = seedPairs.length ? await askSite(seedPairs) : undefined;

  /** Draw the report. An alarm that is already noted sounds even if the site will not answer. */
  function draw() {
    const judged = site === undefined ? undefined : judgeSeedPairs(seedPairs, site);
    const found = judged ?? seedPairs.map((seen) => ({ seen, alarms: undismissed(seen) }));
    const trouble = seedPairs.length
      ? _("The site did not hand over its seeds, so nothing is verified. Reload to try again.")
      : _("This browser’s storage is blocked or full, so it cannot witness.");
    if (judged) drawReport(judged);
    else one("#witness-report").replaceChildren(make("li", { "data-witness": "unable" }, trouble));
    showFinding(
      judged ? summarise(judged) : { finding: "unable", headline: _("Nothing could be checked"), notes: trouble },
    );
    drawAlarm(found);
    return { judged, found };
  }

  const { judged, found } = draw();
  const retired = judged?.find(({ seen }) => seen.next === lastRotation?.shown.commitment);
  if (retired?.verified && one("#witness-alarm").hidden) {
    const text = ngettext(
      "This browser has verified %(count)s deal of that seed pair.",
      "This browser has verified %(count)s deals of that seed pair.",
      retired.verified,
    );
    rotatedMessages.at(-1)?.append(make("b", {}, text));
  }
  const alarms = Object.fromEntries(found.map(({ seen, alarms }) => [seen.commitment, alarms]));
  for (const button of all("[data-save-evidence]")) {
    button.addEventListener("click", () => download({ alarms, notes: seedPairs, offers: offers(), siteSaid: site }));
  }
  one("#dismiss-alarm").addEventListener("click", () => {
    for (const { seen, alarms } of found.filter((each) => each.alarms.length)) {
      notebook.dismiss(seen.commitment, alarms);
      seen.dismissed.push(...alarms);
    }
    draw();
    one("#witness").focus();
  });
}

const lastRotation = witnessPage();
one("#witness-bound").textContent = _("It keeps the last %(pairs)s seed pairs and %(deals)s deals.", {
  pairs: MAX_SEED_PAIRS,
  deals: MAX_DEALS.toLocaleString("en-US"),
});
void report();
