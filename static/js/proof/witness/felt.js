/** Reads a deal from its beats, at a table or in a room, and checks that the felt will show exactly that deal. */

import { formatCoins, signed } from "../../amounts.js";
import { all } from "../../dom.js";
import { _, pgettext } from "../../words.js";
import { SPOTS } from "../verify/tables.js";
import { balanceIn, fragmentsOf, insist, insistOnNumbers, numberIn, only, PLAYER_STATE, shoeIn } from "./fragments.js";

/**
 * @typedef {object} Felt
 * @property {[number[], number[]]} hands Player's cards and Banker's.
 * @property {string} winner
 * @property {Record<string, [number, number]>} paid Stake and payout by spot.
 * @property {boolean} rebated
 * @property {number} net 0 without a wager.
 * @property {number | null} balanceCents
 * @property {import("../verify/shoe.js").Shoe | null} shoe As it stood before this hand, with its burn card.
 */

// Each beat is a letter: a card for Player or Banker, a decision or the verdict.
const ORDER = /^pbpbd(p?db?)?v$/;
const SMALL_NUMBERS = /\b\d\b/g;
const AMOUNTS = /[-+−]?[\d,]+\.\d\d/g;

/** @type {(cards: number[]) => number} */
const pointsOf = (cards) => cards.reduce((sum, card) => sum + Number("2345678900001"[card % 13]), 0) % 10;

/**
 * Throws a ShapeError. The words for the winner and for each spot's result are replaced with the browser's own, so that
 * the site cannot misstate them. The judges, not this function, check that the cards and payouts are right.
 * @param {HTMLTemplateElement[]} beats They must not be shown yet, since page translation may rewrite them.
 * @returns {Felt}
 */
export function readFelt(beats) {
  const letters = beats.map(({ dataset: { beat, side } }) =>
    beat === "card" ? { player: "p", banker: "b" }[String(side)] : { decision: "d", verdict: "v" }[String(beat)],
  );
  insist(ORDER.test(letters.map((letter) => letter ?? "?").join("")), "The beats", "in the order of a deal");
  /** @type {[number[], number[]]} */
  const hands = [[], []];
  for (const beat of beats.slice(0, -1)) {
    const { beat: kind, side } = beat.dataset;
    if (kind === "decision") fragmentsOf(beat, "dealer-line");
    else {
      const hand = hands[side === "player" ? 0 : 1];
      const [slot, points] = [`slot-${side}-${hand.length}`, `points-${side}`];
      const fragments = fragmentsOf(beat, `${slot}|${points}|dealer-line`);
      insist(only(beat.content, ".card").parentElement === fragments[slot], "A card", `in ${slot}`);
      hand.push(cardIn(fragments[slot]));
      insistOnNumbers(fragments[points], points, [pointsOf(hand)]);
    }
  }
  const closing = beats[beats.length - 1];
  const fragments = fragmentsOf(closing, `verdict|dealer-line|paid-\\w+|last-result|run-progress|${PLAYER_STATE}`);
  const tags = Object.entries(fragments).filter(([target]) => target.startsWith("paid-"));
  const paid = Object.fromEntries(tags.flatMap(([target, fragment]) => wagerIn(target.slice(5), fragment)));
  const verdict = readVerdict(fragments.verdict, hands, paid);
  if (fragments["last-result"] || Object.keys(paid).length) {
    insistOnNumbers(fragments["last-result"], "The last result", [signed(verdict.net)]);
  }
  const balanceCents = balanceIn(fragments.purse);
  // A screen reader hears the announcement in place of the felt, so check its amounts too.
  const spoken = only(closing.content, "[data-announcement]").textContent.match(AMOUNTS) ?? [];
  const payouts = Object.values(paid).map(([, payout]) => payout);
  const known = [0, ...payouts, verdict.rebateCents, balanceCents ?? 0].map(formatCoins).concat(signed(verdict.net));
  insist(
    spoken.every((amount) => known.includes(amount)),
    "The announcement",
    "of this deal",
  );
  const { winner, rebated, net } = verdict;
  return { hands, winner, paid, rebated, net, balanceCents, shoe: shoeIn(closing) };
}

/** @type {(slot: HTMLElement | undefined) => number} */
export function cardIn(slot) {
  const [face, picture] = [only(slot, "svg[class=card]"), only(slot, "svg > use")];
  const card = numberIn(face, "data-card");
  const drawn = /^\/[\w/-]*img\/cards[.\w]*\.svg#card-(\d+)$/.exec(picture.getAttribute("href") ?? "")?.[1];
  const isAlone = slot && all("*", slot).length === 2 && !slot.textContent.trim();
  const isWhole = face.getAttribute("viewBox") === "0 0 250 350";
  insist(card < 52 && drawn === String(card) && isAlone && isWhole, "A card", "one of 52, with its own picture");
  return card;
}

/** @type {(spot: string, fragment: HTMLElement | undefined) => [string, [number, number]][]} */
function wagerIn(spot, fragment) {
  insist(SPOTS.has(spot), "A spot", "one of the felt's");
  if (!fragment?.textContent.trim() && !fragment?.querySelector(".tag")) return [];
  const tag = only(fragment, ".tag");
  const [stake, payout] = [numberIn(tag, "data-staked-cents"), numberIn(tag, "data-payout-cents")];
  insist(stake > 0 && payout >= 0, spot, "a stake and its payout");
  insistOnNumbers(fragment, spot, [formatCoins(payout || stake)]);
  // A win on a stake of a cent may round down to the stake.
  const won = payout > stake || (payout === stake && tag.classList.contains("won"));
  insist(tag.className.trim() === (won ? "tag won" : payout ? "tag" : "tag lost"), spot, "marked as it was paid");
  const unwon = payout ? pgettext("on a spot", "Returned") : pgettext("on a spot", "Lost");
  only(tag, "small").textContent = won ? pgettext("on a spot", "Paid") : unwon;
  return [[spot, [stake, payout]]];
}

/**
 * @param {HTMLElement | undefined} fragment
 * @param {Felt["hands"]} hands
 * @param {Felt["paid"]} paid
 */
function readVerdict(fragment, hands, paid) {
  const margin = pointsOf(hands[0]) - pointsOf(hands[1]);
  const winner = margin ? (margin > 0 ? "player" : "banker") : "tie";
  const wagers = Object.values(paid);
  const [stake, payout] = [0, 1].map((part) => wagers.reduce((sum, wager) => sum + wager[part], 0));
  const result = payout === stake ? "push" : payout > stake ? "win" : "loss";
  const { dataset } = only(fragment, ".verdict");
  insist(dataset.verdict === winner && dataset.result === result, "The verdict", `${winner}, a ${result}`);
  insist(dataset.rebated === "yes" || dataset.rebated === "no", "data-rebated", "yes or no");
  insist(fragment && all("a, .prove, [data-proof-mark]", fragment).length < 2, "The verdict's link", "there once");
  const rebated = dataset.rebated === "yes";
  const returned = rebated ? Math.floor((payout * 100) / 99) : payout;
  const [net, rebateCents] = [returned - stake, returned - payout];

  const numbers = [];
  if (stake || fragment?.querySelector(".net")) {
    const shown = only(fragment, ".net");
    insist(numberIn(shown, "data-net-cents") === net, "The net", signed(net));
    insistOnNumbers(shown, "The net", [signed(net)]);
    numbers.push(signed(net));
  }
  if (result === "win") numbers.push(formatCoins(Math.floor((returned * 200 + stake) / (stake * 2))));
  if (returned) numbers.push(...[payout, rebateCents, stake].filter(Boolean).map(formatCoins));
  // A remark may name points or a commission, as in “Banker won with 6”, but no amount.
  for (const { textContent } of all(".remark", fragment)) numbers.push(...(textContent.match(SMALL_NUMBERS) ?? []));
  insistOnNumbers(fragment, "The verdict's sum", numbers);

  const allReturned = stake && wagers.every((wager) => wager[0] === wager[1]);
  const tie = allReturned ? _("Tie — stakes returned") : pgettext("side", "Tie");
  only(fragment, ".headline").textContent = margin ? (margin > 0 ? _("Player wins") : _("Banker wins")) : tie;
  return { winner, rebated, net, rebateCents };
}
