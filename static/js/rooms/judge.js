/** Checks a dealt round with the independent verifier, and against what this browser noted. No DOM. */

import { signed } from "../amounts.js";
import { totalOf } from "../felt/layout.js";
import { rankOf, replayDeal } from "../proof/verify/baccarat.js";
import { sha256Hex } from "../proof/verify/sha256.js";
import { isSameShoe } from "../proof/verify/shoe.js";
import { check, doubted, failed, same } from "../proof/witness/finding.js";
import { _ } from "../words.js";
import { netOf, playedFor, rosterOf, sameEntries, stakesOf } from "./bets.js";
import { aboutRound } from "./wording.js";

/**
 * @typedef {import("./messages.js").DealtRound} Round Every round here has passed its strict reader.
 * @typedef {import("./messages.js").Bet} Bet
 * @typedef {import("../proof/witness/finding.js").Check} Check
 *
 * @typedef {object} Shown What the page showed of the round.
 * @property {number[][]} hands
 * @property {string} winner
 * @property {import("./messages.js").Ending["bead"]} [bead]
 * @property {Record<string, number[]>} [paid] The viewer's stake and payout on each spot.
 * @property {number | null} [net]
 * @property {import("./shoe.js").Shoe | null} [shoe]
 */

/**
 * @param {Round} round
 * @param {string} table
 * @param {import("./messages.js").Wager[]} wagers
 * @returns The deal that the round's revealed secrets give, or nothing if no share arrived.
 */
function replay(round, table, wagers = []) {
  const { server_seed: serverSeed, client_seed: clientSeed, number: nonce, shoe } = round;
  return clientSeed ? replayDeal({ table, serverSeed, clientSeed, nonce, wagers, rebated: false, shoe }) : undefined;
}

/**
 * @param {Round} round
 * @param {string} table
 * @param {Shown} [shown]
 * @returns {Check[]} What anyone can check.
 */
export function checkRound(round, table, shown) {
  const shares = round.roster.flatMap((entry) => entry.share ?? []);
  const inOrder = round.roster.every((entry, place) => !place || entry.seat > round.roster[place - 1].seat);
  const checks = [
    check(
      sha256Hex(round.server_seed) === round.server_seed_hash,
      _("The house’s secret matches its fingerprint."),
      _("The house’s secret does not match its fingerprint."),
    ),
    check(
      inOrder &&
        round.client_seed === (shares.length ? sha256Hex(shares.join(":")) : null) &&
        round.roster.every((entry) => entry.share === null || sha256Hex(entry.share) === entry.share_hash),
      _("Each player’s secret in the shuffle matches its fingerprint, and they were mixed correctly."),
      _("A player’s secret does not match its fingerprint, or the secrets were mixed wrongly."),
    ),
  ];
  const truth = replay(round, table);
  const burnCard = round.shoe?.burn_card ?? null;
  const isPaidRightly = round.bets.every((bet) => wasPaidRightly(round, table, bet));
  if (!truth) {
    const isUndealt = !(round.player || round.banker || round.winner || shown) && isPaidRightly && burnCard === null;
    return [
      ...checks,
      check(
        isUndealt,
        _("No player’s browser joined the shuffle, so nothing was dealt."),
        _("Cards were dealt although no player’s browser joined the shuffle."),
      ),
    ];
  }
  const { player, banker, winner } = truth;
  const [playerPair, bankerPair] = [player, banker].map(({ cards }) => rankOf(cards[0]) === rankOf(cards[1]));
  const bead = { id: String(round.number), winner, player_pair: playerPair, banker_pair: bankerPair };
  return [
    ...checks,
    check(
      same([player, banker, winner, truth.burnCard], [round.player, round.banker, round.winner, burnCard]) &&
        (shown?.shoe === undefined || same(shown.shoe, round.shoe ?? null)) &&
        (!shown || same([[player.cards, banker.cards], winner], [shown.hands, shown.winner])) &&
        (shown?.bead === undefined || same(bead, shown.bead)),
      _("Together, the secrets give exactly these cards."),
      _("The cards or the winner are not those that the secrets give."),
    ),
    check(
      isPaidRightly,
      _("Every seat was paid what the rules give for its wagers."),
      _("A seat was not paid what the rules give for its wagers."),
    ),
  ];
}

/** @type {(round: Round, table: string, bet: Bet) => boolean} */
function wasPaidRightly(round, table, { seat, wagers, dropped }) {
  if (dropped || !wagers.length) return wagers.every((wager) => wager.payout_cents === null);
  // A seat that is left out plays no wagers.
  const hasShare = round.roster.some((entry) => entry.seat === seat && entry.share);
  return hasShare && same(wagers, replay(round, table, wagers)?.wagers);
}

/**
 * @param {Round} round
 * @param {Pick<import("./notes.js").Sending, "commitment" | "roster" | "shoe">} seen
 * @returns {Check[]} What a browser can check that saw the round before it was dealt.
 */
export function checkAgainstSeenRoster(round, seen) {
  return [
    check(
      round.server_seed_hash === seen.commitment,
      _("This browser saw the house’s fingerprint before the deal."),
      _("The house dealt from a different secret than the one that it had sealed."),
    ),
    check(
      same(rosterOf(round), seen.roster),
      _("This browser saw the same list of players before the deal."),
      _("The list of players in the shuffle was changed after it had been fixed."),
    ),
    ...(seen.shoe && !(round.shoe && isSameShoe(seen.shoe, round.shoe))
      ? [failed(_("The shoe was changed after betting had begun."))]
      : []),
  ];
}

/**
 * @param {Round} round
 * @param {import("./notes.js").ShareNote} note A share that was sent, or under which the site took wagers.
 * @param {ReturnType<typeof import("./notes.js").placedWagers>} placed
 * @returns {Check[]} What only the browser that played the seat can check.
 */
export function checkAgainstNote(round, note, placed) {
  const entries = round.roster.filter((entry) => entry.share_hash === note.hash);
  const rosterChecks = note.sent ? checkAgainstSeenRoster(round, note.sent) : [];
  if (entries.length !== 1)
    return [...rosterChecks, failed(_("The list of players in the shuffle was changed after it had been fixed."))];
  const isIn = entries[0].share === note.share;
  const bet = round.bets.find(({ seat }) => seat === entries[0].seat);
  const shareCheck =
    isIn || note.acknowledged
      ? check(
          isIn && bet?.dropped !== "left_out",
          _("This browser’s secret went into the shuffle."),
          _("The site received this browser’s secret, and then left it out of the shuffle."),
        )
      : doubted(_("The cards were shuffled without this browser. It may have been asleep or offline."));
  // A secret round with no cards plays no wagers, and a record of it that is meant for anyone holds none.
  const isStillSecret = round.tournament?.secret && !round.player;
  return [...rosterChecks, shareCheck, ...(isStillSecret ? [] : [checkWagers(bet, placed)])];
}

/**
 * Check that a round was played at the table, and for the chips or Coins, that this browser bet on.
 * @type {(round: Round, table: string, noted: import("./notes.js").Occasion[]) => Check[]}
 */
export function checkTerms(round, table, noted) {
  // Notes in the first format may name no table, because a room could not change its table then.
  if (noted.some((each) => (each.table ?? table) !== table))
    return [failed(_("The round was dealt at a different table than the one that you bet at."))];
  if (noted.every((each) => (each.tournament ?? null) === playedFor(round))) return [];
  return [failed(_("Your Coins were played as a tournament’s chips, or your chips as something else."))];
}

/**
 * Check that the player's latest wagers were the ones played. Once the site has the share it knows the cards, so if any
 * earlier wagers could pass, it could pick the ones that lose.
 * @param {Bet | undefined} bet
 * @param {ReturnType<typeof import("./notes.js").placedWagers>} placed
 * @returns {Check}
 */
function checkWagers(bet, placed) {
  /** @param {import("../felt/layout.js").Stakes} stakes */
  const wasPlayed = (stakes) => sameEntries(stakes, stakesOf(bet));
  if (placed?.meant.some(wasPlayed)) {
    return { result: "passed", text: _("Your wagers are the ones that this browser placed.") };
  }
  if (placed?.possible.some(wasPlayed)) return doubted(_("Your last change of wagers was not played."));
  return bet?.by_program || !placed
    ? doubted(_("This browser did not place all of your wagers, so it cannot confirm them."))
    : failed(_("Your wagers are not the ones that this browser placed."));
}

/**
 * Check that the round used exactly one of this browser's shares. With two, the site could show whichever seat has no
 * wagers. With none, it could have chosen both the wagers and the cards.
 * @param {number} shares How many of this browser's shares had a part in the round.
 * @param {Bet | undefined} bet The viewer's.
 * @returns {Check[]}
 */
export function checkShareCount(shares, bet) {
  if (shares > 1) return [failed(_("The list of players in the shuffle was changed after it had been fixed."))];
  return !shares && totalOf(stakesOf(bet))
    ? [doubted(_("This browser did not place all of your wagers, so it cannot confirm them."))]
    : [];
}

/**
 * @param {Round} round
 * @param {string} table
 * @param {Bet | undefined} bet The viewer's.
 * @param {Shown} [shown]
 * @returns {Check[]} Whatever is wrong with what the viewer got.
 */
export function checkOwnResult(round, table, bet, shown) {
  const checks = [];
  const played = bet && !bet.dropped ? bet.wagers.filter((each) => each.stake_cents) : [];
  const paid = Object.fromEntries(played.map((each) => [each.spot, [each.stake_cents, each.payout_cents]]));
  if (shown?.paid && !(sameEntries(shown.paid, paid) && (shown.net ?? 0) === netOf(bet))) {
    checks.push(failed(_("The payout shown at the table differs from the round’s record.")));
  }
  if (bet?.dropped && totalOf(stakesOf(bet))) {
    const deal = replay(round, table, bet.wagers);
    const net = deal && signed(deal.payout_cents - deal.stake_cents);
    const text = net
      ? _("Your wagers were not played. On these cards they would have come to %(net)s.", { net })
      : _("Your wagers were not played.");
    checks.push(doubted(text));
  }
  return checks;
}

/**
 * @param {Pick<Round, "number" | "roster">} round
 * @param {Check[]} checks
 * @param {Record<string, string>} names
 * @param {boolean} hasOwnShare Whether this browser sent a share in the round.
 * @returns {{mark: import("./wording.js").Mark, text: string}}
 */
export function conclude({ number, roster }, checks, names, hasOwnShare) {
  const failure = checks.find(({ result }) => result === "failed");
  if (failure) return { mark: "alarm", text: aboutRound(number, failure.text) };
  const leftOut = roster
    .filter((entry) => !entry.share)
    .map(({ seat }) => names[seat] || _("Seat %(number)s", { number: seat }));
  if (leftOut.length) {
    const text = _(
      "This round is not proved, because it was shuffled without %(names)s. That can happen when a phone sleeps or goes offline.",
      { names: leftOut.join(", ") },
    );
    return { mark: "unproved", text };
  }
  const doubt = checks.findLast(({ result }) => result === "unknown");
  if (doubt) return { mark: "unproved", text: _("This round is not proved. %(finding)s", { finding: doubt.text }) };
  if (!roster.length) return { mark: "checked", text: _("This round ended before anyone had bet.") };
  return hasOwnShare
    ? {
        mark: "proved",
        text: _("This round is proved: your browser helped to shuffle, and the house could not choose the cards."),
      }
    : {
        mark: "checked",
        text: _(
          "This round passed the check. Your browser did not help to shuffle it, so it cannot prove that nobody chose the cards.",
        ),
      };
}
