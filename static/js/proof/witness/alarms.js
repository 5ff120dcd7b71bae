/**
 * The witness's alarms. They are stored, compared and saved as evidence in English, and translated only to be shown.
 * The English must not change, or an alarm that was dismissed would sound again. No DOM.
 */

import { _ } from "../../words.js";

/** @type {(message: string) => string} */
const gettext_noop = (message) => message;
const PLACEHOLDER = /%\((\w+)\)s/g;

const ALARMS = {
  seedLost: gettext_noop("The server seed was swapped or lost: the site no longer knows this commitment."),
  seedWithheld: gettext_noop("The seed pair was replaced, but its server seed was never revealed."),
  seedSwapped: gettext_noop(
    "The server seed was swapped: the revealed one does not hash to the commitment that you saw.",
  ),
  otherPairFollowed: gettext_noop("The chain is broken: the next seed pair is not the one that was promised."),
  otherSeedBrought: gettext_noop("The chain is broken: the rotation did not bring the server seed that was promised."),
  nextChanged: gettext_noop("The chain is broken: the next commitment was changed after it had been shown."),
  offerIgnored: gettext_noop(
    "The client seed was swapped: this browser sent “%(sent)s”, and the site used “%(used)s”.",
  ),
  clientSeedChanged: gettext_noop("The client seed was swapped: “%(before)s” became “%(after)s”."),
  unreadable: gettext_noop("The site sent an answer that is malformed or at odds with itself. %(fault)s"),
  nonceReused: gettext_noop("Nonce %(nonce)s was used again."),
  dealDropped: gettext_noop("Nonce %(nonce)s: the site no longer counts this deal."),
  wagerChanged: gettext_noop("Nonce %(nonce)s: a wager was changed from the one that you sent."),
  cardChanged: gettext_noop("Nonce %(nonce)s: a card was changed from the one that the seeds give."),
  burnChanged: gettext_noop("Nonce %(nonce)s: the burn card is not the one that the seeds give."),
  shoeChanged: gettext_noop("Nonce %(nonce)s: the shoe is not as the hands before left it."),
  shuffledEarly: gettext_noop("Nonce %(nonce)s: the shoe was shuffled before its cut card came out."),
  shuffledLate: gettext_noop("Nonce %(nonce)s: the shoe was dealt on after its last hand."),
  wrongWinner: gettext_noop("Nonce %(nonce)s: the wrong winner was called."),
  payoutChanged: gettext_noop("Nonce %(nonce)s: a payout was changed from what the rules give."),
};

/** @typedef {keyof typeof ALARMS} AlarmKind */

/**
 * @param {AlarmKind} kind
 * @param {import("../../words.js").Values} [values]
 * @returns {string} The alarm in English.
 */
export function alarmOf(kind, values = {}) {
  return ALARMS[kind].replace(PLACEHOLDER, (_whole, name) => String(values[name]));
}

/**
 * @param {string} alarm In English.
 * @returns {string} The alarm in the page's language, or as it is if this version does not know it.
 */
export function translateAlarm(alarm) {
  for (const message of Object.values(ALARMS)) {
    const pattern = message.replaceAll(".", "\\.").replace(PLACEHOLDER, "(?<$1>.*)");
    const found = new RegExp(`^${pattern}$`, "s").exec(alarm);
    if (found) return _(message, found.groups);
  }
  return alarm;
}
