/** The witness's findings on one seed pair, in the player's words. No DOM. */

import { formatMoment } from "../../local-time.js";
import { _, ngettext } from "../../words.js";
import { doubtsAbout, explainDoubt } from "./doubts.js";

/**
 * @param {import("./judge.js").Judgement} judgement
 * @param {Parameters<typeof doubtsAbout>[1]} [links]
 * @returns {import("./finding.js").Finding}
 */
export function describe({ seen, sealed, verified, doubts, unwitnessed, alarms }, links) {
  const causes = new Set([
    seen.chosenHere ? undefined : /** @type {const} */ ("seed"),
    ...(sealed ? doubtsAbout(seen, links) : doubts),
  ]);
  const unchecked = seen.deals.filter((deal) => deal.stakesUnchecked).length;
  const notes = [
    _("The house’s fingerprint begins %(commitment)s…, and was first seen here %(when)s.", {
      commitment: seen.commitment.slice(0, 12),
      when: formatMoment(seen.firstSeen),
    }),
    ...explainUnwitnessed(seen, unwitnessed),
    verified && doubts.length && checkedInPart(doubts.length),
    ...[...causes].map((doubt) => doubt && explainDoubt(doubt)),
    unchecked &&
      ngettext(
        "An earlier version of this page noted %(count)s deal without working out your rules, so those stakes and sides are not checked.",
        "An earlier version of this page noted %(count)s deals without working out your rules, so those stakes and sides are not checked.",
        unchecked,
      ),
    seen.dropped && ngettext("%(count)s deal no longer kept.", "%(count)s deals no longer kept.", seen.dropped),
  ]
    .filter(Boolean)
    .join(" ");
  if (alarms.length) return { finding: "alarm", headline: _("This seed pair failed the check"), notes };
  const noted = seen.deals.length;
  if (seen.dismissed.length) {
    const headline = sealed
      ? ngettext(
          "Alarm dismissed; %(count)s deal noted, to be checked when you rotate",
          "Alarm dismissed; %(count)s deals noted, to be checked when you rotate",
          noted,
        )
      : dismissedAndVerified(verified);
    return { finding: "dismissed", headline, notes };
  }
  if (doubts.length && !verified) return { finding: "partial", headline: onlyInPart(doubts.length), notes };
  const headline = sealed
    ? ngettext(
        "%(count)s deal noted, to be checked when you rotate",
        "%(count)s deals noted, to be checked when you rotate",
        noted,
      )
    : ngettext("%(count)s deal verified", "%(count)s deals verified", verified);
  return { finding: sealed ? "waiting" : doubts.length ? "partial" : "verified", headline, notes };
}

/** @param {number} count */
function onlyInPart(count) {
  return ngettext("%(count)s deal checked in part", "%(count)s deals checked in part", count);
}

/** @param {number} count */
function checkedInPart(count) {
  return ngettext(
    "%(count)s more deal could be checked only in part.",
    "%(count)s more deals could be checked only in part.",
    count,
  );
}

/** @param {number} count */
function dismissedAndVerified(count) {
  return ngettext("Alarm dismissed; %(count)s deal verified", "Alarm dismissed; %(count)s deals verified", count);
}

/**
 * @param {import("./judge.js").Judgement[]} judged
 * @returns {import("./finding.js").Finding} The result over all the seed pairs noted.
 */
export function summarise(judged) {
  /** @type {(count: (judgement: import("./judge.js").Judgement) => number) => number} */
  const total = (count) => judged.reduce((sum, judgement) => sum + count(judgement), 0);
  if (total(({ alarms }) => alarms.length)) {
    return {
      finding: "alarm",
      headline: _("The site failed this browser’s check"),
      notes: _("The alarm above says how."),
    };
  }
  const verified = total((each) => each.verified);
  const doubted = total((each) => each.doubts.length);
  const waiting = total(({ seen, sealed }) => (sealed ? seen.deals.length : 0));
  const unwitnessed = total((each) => each.unwitnessed);
  const dismissed = total(({ seen }) => seen.dismissed.length);
  const notes = [
    (verified || doubted) &&
      _("This browser worked out their cards and payouts itself, from the house’s secret and yours."),
    verified && doubted && checkedInPart(doubted),
    doubted && _("The report below says what it cannot vouch for."),
    waiting &&
      (verified || doubted || dismissed) &&
      ngettext(
        "Rotate to check %(count)s deal still sealed.",
        "Rotate to check %(count)s deals still sealed.",
        waiting,
      ),
    waiting &&
      !verified &&
      !doubted &&
      !dismissed &&
      _("Press “Rotate and reveal” to see the house’s secret. This browser then checks every card and payout."),
    !waiting &&
      !verified &&
      !doubted &&
      _("This browser notes each deal that you play here, and checks it once the house has revealed its secret."),
    unwitnessed && ngettext("It has no note of %(count)s deal.", "It has no note of %(count)s deals.", unwitnessed),
  ]
    .filter(Boolean)
    .join(" ");
  if (dismissed) return { finding: "dismissed", headline: dismissedAndVerified(verified), notes };
  if (doubted) {
    const headline = verified
      ? ngettext("%(count)s deal verified", "%(count)s deals verified", verified)
      : onlyInPart(doubted);
    return { finding: "partial", headline, notes };
  }
  if (verified) {
    const headline = ngettext(
      "%(count)s deal verified, with no fault",
      "%(count)s deals verified, with no fault",
      verified,
    );
    return { finding: "verified", headline, notes };
  }
  const headline = waiting
    ? ngettext("%(count)s deal ready to check", "%(count)s deals ready to check", waiting)
    : _("Nothing to check yet");
  return { finding: "waiting", headline, notes };
}

/**
 * Explain the deals that have no note. Another device is suggested only when nothing else explains them.
 * @param {import("./notebook.js").SeenSeedPair} seen
 * @param {number} count
 * @returns {(string | 0)[]} A sentence for each cause, or 0 where it explains none.
 */
function explainUnwitnessed({ firstNonce, unanswered }, count) {
  const earlier = Math.min(firstNonce ?? 0, count);
  const cutShort = Math.min(unanswered, count - earlier);
  const rest = count - earlier - cutShort;
  return [
    earlier &&
      ngettext(
        "%(count)s deal unwitnessed: played before these notes begin. A browser may erase its notes, as Safari does after a week away.",
        "%(count)s deals unwitnessed: played before these notes begin. A browser may erase its notes, as Safari does after a week away.",
        earlier,
      ),
    cutShort &&
      ngettext(
        "%(count)s deal unwitnessed: asked for here, but a reload or a lost connection cut the answer off.",
        "%(count)s deals unwitnessed: asked for here, but a reload or a lost connection cut the answer off.",
        cutShort,
      ),
    rest &&
      (firstNonce === undefined
        ? ngettext(
            "%(count)s deal unwitnessed: there is no note.",
            "%(count)s deals unwitnessed: there is no note.",
            rest,
          )
        : ngettext(
            "%(count)s deal unwitnessed: not seen here, as happens on another device or through the API.",
            "%(count)s deals unwitnessed: not seen here, as happens on another device or through the API.",
            rest,
          )),
  ];
}
