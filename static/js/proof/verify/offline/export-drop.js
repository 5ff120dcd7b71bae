/** Checking an export that is chosen or dropped on the page. */

import { make, one } from "../../../dom.js";
import { _, ngettext } from "../../../words.js";
import { checkExport } from "../export.js";
import { Unreadable } from "../lines.js";
import { banner } from "./banner.js";

const MAX_FINDINGS_LISTED = 200;
const MAX_SEED_PAIRS_LISTED = 20;

// A newer file stops the check of an older one.
let currentCheck = new AbortController();

export function watchForExports() {
  const input = /** @type {HTMLInputElement} */ (one("#export-file"));
  const zone = one(".drop-zone");
  input.addEventListener("change", () => {
    showCheck([...(input.files ?? [])]);
    // The input is cleared, or choosing the same file again would do nothing.
    input.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("inviting");
  });
  addEventListener("dragleave", () => zone.classList.remove("inviting"));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    zone.classList.remove("inviting");
    zone.scrollIntoView({ block: "nearest" });
    showCheck([...event.dataTransfer.files]);
  });
}

/** @param {File[]} files */
async function showCheck(files) {
  if (!files.length) return;
  currentCheck.abort();
  currentCheck = new AbortController();
  const { signal } = currentCheck;
  const bar = /** @type {HTMLProgressElement} */ (one("#export-progress progress"));
  one("#export-progress").hidden = false;
  one("#export-name").textContent = files.map((file) => file.name).join(", ");
  one("#export-result").replaceChildren();
  one("#export-findings").replaceChildren();
  bar.value = 0;

  /** @type {HTMLElement[]} */
  const listed = [];
  /** @param {import("../findings.js").Finding} finding */
  const list = ({ line, nonce, field, problem }) => {
    if (listed.length === MAX_FINDINGS_LISTED) return;
    const place = `Line ${line}${nonce === null ? "" : `, nonce ${nonce}`}`;
    listed.push(make("li", { lang: "en" }, make("b", {}, place), " ", make("code", {}, `${field}: ${problem}`)));
  };
  let result;
  try {
    if (files.length > 1) throw new Unreadable(_("Drop one export at a time."));
    /** @type {any[]} */
    let newestSeedPairs = [];
    /** @param {number} fractionRead */
    const showProgress = (fractionRead) => {
      signal.throwIfAborted();
      bar.value = fractionRead;
    };
    const tally = await checkExport(files[0], list, showProgress, (seedPair) => {
      newestSeedPairs = [seedPair, ...newestSeedPairs].slice(0, MAX_SEED_PAIRS_LISTED);
    });
    if (!tally.findings) listed.push(...newestSeedPairs.map(seedPairToCompare));
    result = conclusion(tally);
  } catch (error) {
    const cause =
      error instanceof Unreadable
        ? error.message
        : _("The browser could not read it (%(error)s).", { error: String(error) });
    result = banner("unknown", _("This file cannot be checked"), cause);
  }
  if (signal.aborted) return;
  one("#export-result").replaceChildren(result);
  one("#export-findings").replaceChildren(...listed);
}

/**
 * List a commitment for the player to compare with the one they saw. A forged export could agree with itself.
 * @param {{server_seed_hash: string, nonce: number}} seedPair
 */
function seedPairToCompare({ server_seed_hash, nonce }) {
  // Translators: This labels the commitment that follows it, under which the deals were made.
  const label = ngettext("%(count)s deal under", "%(count)s deals under", nonce);
  return make("li", {}, make("b", {}, label), " ", make("code", {}, server_seed_hash));
}

/** @param {import("../export.js").Tally} tally */
function conclusion({ seedPairs, deals, sealedDeals, findings, roomDeals, roundsWithShareLeftOut, shoesTakenAsGiven }) {
  if (findings) {
    const dealt = deals + roomDeals;
    const values = { findings: findings.toLocaleString("en-US") };
    const found =
      findings === 1
        ? ngettext("1 finding in %(count)s deal.", "1 finding in %(count)s deals.", dealt)
        : ngettext(
            "%(findings)s findings in %(count)s deal.",
            "%(findings)s findings in %(count)s deals.",
            dealt,
            values,
          );
    const listed = _("The first %(number)s are listed.", { number: MAX_FINDINGS_LISTED });
    const text = findings > MAX_FINDINGS_LISTED ? `${found} ${listed}` : found;
    return banner("does_not_match", _("This export fails verification"), text);
  }
  const sealed = ngettext(
    "%(count)s deal still sealed: rotate your seed pair and export again.",
    "%(count)s deals still sealed: rotate your seed pair and export again.",
    sealedDeals,
  );
  const leftOut = ngettext(
    "%(count)s round had a share left out, and so cannot be called proved.",
    "%(count)s rounds had a share left out, and so cannot be called proved.",
    roundsWithShareLeftOut,
  );
  const given = ngettext(
    "For %(count)s deal, the shoe is taken as given, because the file does not show the hand before.",
    "For %(count)s deals, the shoe is taken as given, because the file does not show the hand before.",
    shoesTakenAsGiven,
  );
  const unproved = [roundsWithShareLeftOut && leftOut, sealedDeals && sealed, shoesTakenAsGiven && given]
    .filter(Boolean)
    .join(" ");
  const wholeRounds = roomDeals - roundsWithShareLeftOut;
  const verified = deals - sealedDeals + wholeRounds;
  if (!verified) {
    const heading = roundsWithShareLeftOut ? _("Not proved") : _("Nothing can be checked yet");
    return banner("unknown", heading, unproved || _("The export has no deals."));
  }
  const ofSeedPairs = ngettext(
    "In this export of %(count)s seed pair, every revealed seed matches its commitment, and gives the cards and payouts shown.",
    "In this export of %(count)s seed pairs, every revealed seed matches its commitment, and gives the cards and payouts shown.",
    seedPairs,
  );
  const ofRooms = ngettext(
    "In %(count)s room deal, the seed and the shares match their commitments, and give the cards and payouts shown.",
    "In %(count)s room deals, the seed and the shares match their commitments, and give the cards and payouts shown.",
    wholeRounds,
  );
  const sentences = [deals > sealedDeals && ofSeedPairs, wholeRounds && ofRooms, unproved];
  return banner(
    "matches",
    ngettext("%(count)s deal verified", "%(count)s deals verified", verified),
    sentences.filter(Boolean).join(" "),
  );
}
