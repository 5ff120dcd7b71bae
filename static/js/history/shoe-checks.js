/** Checks a whole shoe: deals every hand again from the first, and compares them with the witness's notes. No DOM. */

import { signed } from "../amounts.js";
import { listOf, readOr, recordOf, wholeNumber } from "../proof/verify/shapes.js";
import { isLastHand, isSameShoe, newShoe, shoeAfter } from "../proof/verify/shoe.js";
import { parseJson } from "../proof/witness/evidence.js";
import { doubted, failed } from "../proof/witness/finding.js";
import { insist } from "../proof/witness/fragments.js";
import { table } from "../proof/witness/notes.js";
import { followShoes } from "../proof/witness/shoe-chain.js";
import { _ } from "../words.js";
import { checkAgainstNotes, checkClaim, findingOf, isAlarmed } from "./checks.js";
import { claimed } from "./claim.js";

/**
 * @typedef {import("../proof/witness/finding.js").Check} Check
 * @typedef {import("./checks.js").Claim & {shoe: import("../proof/verify/shoe.js").Shoe}} Hand
 * @typedef {{table: string, number: number, hands: Hand[]}} ShoeClaim
 */

const claimedShoe = recordOf({ table, number: wholeNumber(1), hands: listOf(claimed, { least: 1, most: 200 }) });
/** @type {(text: string) => Check} */
const passed = (text) => ({ result: "passed", text });

/**
 * @param {string | undefined} json What the page claims of the shoe.
 * @param {import("./checks.js").Judged} judged All the player's notes.
 * @returns {{checks: Check[], finding: import("../proof/witness/finding.js").Finding}}
 */
export function checkShoe(json, judged) {
  const claim = readOr(() => readShoeClaim(json));
  const checks = claim
    ? [...checkHands(claim), ...checkChain(claim), ...checkNotes(claim, judged)]
    : [failed(_("The page’s account of this shoe is malformed or at odds with itself."))];
  const finding = findingOf(checks, _("This shoe failed the check"));
  return { checks, finding: { ...finding, notes: claim && finding.finding !== "alarm" ? tally(claim) : "" } };
}

/** @type {(json: string | undefined) => ShoeClaim} */
function readShoeClaim(json) {
  const { table, number, hands } = claimedShoe(parseJson(json));
  const places = new Set(hands.map((hand) => `${hand.server_seed_hash} ${hand.nonce}`));
  insist(places.size === hands.length, "A nonce", "used once");
  return {
    table,
    number,
    hands: hands.map(({ shoe, ...hand }) => {
      insist(shoe && hand.table === table, "A hand", "from this table's shoe");
      return { ...hand, shoe };
    }),
  };
}

/** @type {(index: number, fault: string) => Check} */
const failedAt = (index, fault) => failed(_("Hand %(hand)s: %(fault)s", { hand: index + 1, fault }));

/** @type {(checksByHand: Check[][]) => Check | undefined} Later faults are often only the effects of the first. */
function firstFault(checksByHand) {
  for (const [index, checks] of checksByHand.entries()) {
    const fault = checks.find(({ result }) => result === "failed");
    if (fault) return failedAt(index, fault.text);
  }
}

/** @type {(claim: ShoeClaim) => Check[]} */
const checkHands = ({ hands }) => [
  firstFault(hands.map(checkClaim)) ??
    passed(_("The secrets behind this shoe give exactly these cards and payouts, and the burn card.")),
];

/** @type {(claim: ShoeClaim) => Check[]} */
function checkChain({ table, number, hands }) {
  let left = newShoe(table, number);
  for (const [index, { shoe, hands: cards }] of hands.entries()) {
    if (!isSameShoe(shoe, left) || shoe.number !== number) {
      return [failedAt(index, _("The shoe is not as the hand before left it."))];
    }
    left = shoeAfter(table, shoe, cards.flat());
  }
  return [
    passed(_("The shoe began whole, and each hand was dealt from the cards that the last one left.")),
    left.number === number
      ? passed(_("The shoe has not ended, so this covers its hands so far."))
      : passed(_("The shoe was dealt to its cut card, and no further.")),
  ];
}

/** @type {(claim: ShoeClaim, judged: import("./checks.js").Judged) => Check[]} */
function checkNotes({ table, number, hands }, judged) {
  const seedPairs = judged.map(({ seen }) => seen);
  const links = followShoes(seedPairs);
  const byHand = hands.map((hand) => {
    const seen = seedPairs.find(({ commitment }) => commitment === hand.server_seed_hash);
    return checkAgainstNotes(hand, seen, links);
  });
  const doubts = new Set(byHand.filter(({ result }) => result === "unknown").map(({ text }) => text));
  const fault = firstFault(byHand.map((each) => [each]));
  const checks = fault ? [fault] : [...doubts].map(doubted);
  if (!checks.length) checks.push(passed(_("This browser noted every hand at the table, just as it is here.")));
  // A shoe that was shuffled early looks like one that has not ended, except that the notes go on past it.
  const last = hands[hands.length - 1].shoe;
  /** @type {(deal: import("../proof/witness/notebook.js").SeenDeal) => boolean} */
  const isBeyond = ({ table: dealtAt, shoe }) =>
    dealtAt === table &&
    !!shoe &&
    (shoe.number === number ? shoe.hand > last.hand : shoe.number > number && !isLastHand(table, last));
  const beyond = judged.filter(({ seen }) => seen.deals.some(isBeyond));
  if (beyond.length) {
    const text = _(
      "This browser noted later hands, so the shoe should not end here. If you have played on since the page loaded, reload it.",
    );
    checks.push(doubted(text));
  }
  if (beyond.some(({ alarms }) => alarms.length) || hands.some((hand) => isAlarmed(hand, judged))) {
    checks.push(failed(_("The witness has raised an alarm that may concern this shoe.")));
  }
  return checks;
}

/** @type {(claim: ShoeClaim) => string} The browser's own count, to compare with the page's. */
function tally({ number, hands }) {
  const [banker, player, ties] = ["banker", "player", "tie"].map(
    (side) => hands.filter(({ winner }) => winner === side).length,
  );
  const net = signed(hands.reduce((sum, hand) => sum + hand.payout_cents - hand.stake_cents, 0));
  return _(
    "Shoe %(number)s. Hands: %(hands)s. Banker: %(banker)s. Player: %(player)s. Ties: %(ties)s. Your net: %(net)s.",
    { number, hands: hands.length, banker, player, ties, net },
  );
}
