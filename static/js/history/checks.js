/** Checks what a page claims of one deal, with the independent verifier and the witness's notes. */

import { replayDeal, rulesOf } from "../proof/verify/baccarat.js";
import { sha256Hex } from "../proof/verify/sha256.js";
import { readOr } from "../proof/verify/shapes.js";
import { isSameShoe, newShoe, shoeAfter } from "../proof/verify/shoe.js";
import { doubtsAbout, explainDoubt } from "../proof/witness/doubts.js";
import { check, doubted, failed, same } from "../proof/witness/finding.js";
import { followShoes } from "../proof/witness/shoe-chain.js";
import { _ } from "../words.js";
import { readClaim } from "./claim.js";

/**
 * @typedef {object} Claim
 * @property {string} table
 * @property {string} server_seed
 * @property {string} server_seed_hash
 * @property {string} client_seed
 * @property {number} nonce
 * @property {[number[], number[]]} hands Player's cards and Banker's.
 * @property {string} winner
 * @property {{spot: string, stake_cents: number, payout_cents: number}[]} wagers
 * @property {boolean} rebated
 * @property {number} stake_cents
 * @property {number} payout_cents
 * @property {Shoe} [shoe] At a table with a running shoe, its state before the hand.
 * @property {{shoe: Shoe, cards: number[]} | null} [hand_before] The player's last hand at that table.
 *
 * @typedef {import("../proof/verify/shoe.js").Shoe} Shoe
 * @typedef {{seen: import("../proof/witness/notebook.js").SeenSeedPair, alarms: string[]}[]} Judged
 * @typedef {import("../proof/witness/finding.js").Check} Check
 * @typedef {{shown?: ReturnType<typeof readClaim>, checks: Check[]}} Proof
 */

/** @type {(money: Pick<Claim, "wagers" | "stake_cents" | "payout_cents">) => number[]} */
const amounts = (money) => [money.stake_cents, money.payout_cents, ...money.wagers.map((each) => each.payout_cents)];

/**
 * @param {Claim} claim
 * @returns {Check[]} What anyone can check.
 */
export function checkClaim(claim) {
  const truth = replayDeal({ ...claim, serverSeed: claim.server_seed, clientSeed: claim.client_seed });
  return [
    check(
      sha256Hex(claim.server_seed) === claim.server_seed_hash,
      _("The server seed hashes to its commitment."),
      _("The server seed does not hash to its commitment."),
    ),
    check(
      same(claim.hands, [truth.player.cards, truth.banker.cards]) &&
        claim.winner === truth.winner &&
        (claim.shoe?.burn_card ?? null) === truth.burnCard,
      _("The seeds and nonce give these very cards."),
      _("The cards or the winner are not those that the seeds give."),
    ),
    check(
      same(amounts(claim), amounts(truth)) && (!claim.rebated || !!rulesOf(claim.table).rebate),
      _("The payouts are what the rules give for these stakes."),
      _("The payouts are not what the rules give for these stakes."),
    ),
  ];
}

/**
 * @param {Claim} claim
 * @returns {Check[]} None at a table with a fresh shoe.
 */
export function checkHandBefore({ table, shoe, hand_before: before }) {
  if (!shoe) return [];
  return [
    check(
      isSameShoe(shoe, before ? shoeAfter(table, before.shoe, before.cards) : newShoe(table)),
      before
        ? _("The shoe is as the hand before left it, by the site’s record of that hand.")
        : _("This is the first hand at this table, and its shoe is whole."),
      _("The shoe is not as the hand before left it."),
    ),
  ];
}

/**
 * @param {Claim} claim
 * @param {import("../proof/witness/notebook.js").SeenSeedPair | undefined} seen The notes on the deal's seed pair.
 * @param {ReturnType<typeof followShoes>} [links] Those of all the player's notes.
 * @returns {Check} What only the browser that played the deal can check.
 */
export function checkAgainstNotes(claim, seen, links) {
  const note = seen?.deals.find((deal) => deal.nonce === claim.nonce);
  if (!seen || !note) {
    return doubted(_("This browser has no note of the bet, so you have only the site’s word for what came before it."));
  }
  const staked = claim.wagers.filter((wager) => wager.stake_cents);
  const asNoted =
    same([note.table, note.hands, note.net], [claim.table, claim.hands, claim.payout_cents - claim.stake_cents]) &&
    same(note.shoe, claim.shoe) &&
    seen.clientSeed === claim.client_seed &&
    staked.length === Object.values(note.paid).filter(([stake]) => stake).length &&
    staked.every((wager) => same(note.paid[wager.spot], [wager.stake_cents, wager.payout_cents]));
  const doubt = doubtsAbout(seen, links)[seen.deals.indexOf(note)];
  if (asNoted && doubt) return doubted(explainDoubt(doubt));
  return check(
    asNoted,
    _("This browser saw the commitment before the bet, and noted the same deal at the table."),
    _("This is not the deal that this browser noted at the table."),
  );
}

/**
 * @param {ParentNode} page
 * @returns {Proof} What anyone can check of a deal's page.
 */
export function checkPage(page) {
  const shown = readOr(() => readClaim(page));
  if (shown) return { shown, checks: [...checkClaim(shown.claim), ...checkHandBefore(shown.claim)] };
  return { checks: [failed(_("The page’s account of this deal is malformed or at odds with itself."))] };
}

/**
 * @param {ParentNode} page
 * @param {Judged} judged All the player's notes.
 * @returns {Proof}
 */
export function checkOwnDeal(page, judged) {
  const { shown, checks } = checkPage(page);
  return shown ? { shown, checks: [...checks, ...checkAsWitness(shown.claim, judged)] } : { checks };
}

/**
 * @param {Claim} claim
 * @param {Judged} judged All the player's notes.
 * @returns {Check[]} What the notes and the alarms say of a deal.
 */
export function checkAsWitness(claim, judged) {
  const own = judged.find(({ seen }) => seen.commitment === claim.server_seed_hash);
  const checks = [checkAgainstNotes(claim, own?.seen, followShoes(judged.map(({ seen }) => seen)))];
  if (isAlarmed(claim, judged)) checks.push(failed(_("This browser has raised an alarm that may concern this deal.")));
  return checks;
}

/**
 * Say whether an alarm concerns a deal's seed pair, or one that dealt from its shoe. Without notes, any alarm may.
 * @type {(claim: Claim, judged: Judged) => boolean}
 */
export function isAlarmed({ table, shoe, server_seed_hash }, judged) {
  const own = judged.find(({ seen }) => seen.commitment === server_seed_hash);
  /** @type {(deal: import("../proof/witness/notebook.js").SeenDeal) => boolean} */
  const sharesShoe = (deal) => !!shoe && deal.table === table && deal.shoe?.number === shoe.number;
  return judged.some((each) => each.alarms.length && (!own || each === own || each.seen.deals.some(sharesShoe)));
}

/**
 * @param {Check[]} checks
 * @param {string} [ifFailed] The headline if a check failed.
 * @returns {import("../proof/witness/finding.js").Finding} A deal is verified only if every check passed.
 */
export function findingOf(checks, ifFailed = _("This deal failed the check")) {
  const results = checks.map(({ result }) => result);
  if (results.includes("failed")) return { finding: "alarm", headline: ifFailed, notes: "" };
  if (results.includes("unknown")) return { finding: "partial", headline: _("Checked in part"), notes: "" };
  return { finding: "verified", headline: _("Verified in your browser"), notes: "" };
}
