/** Working out one deal from pasted values. */

import { tidyNumber } from "../../../amounts.js";
import { all, make, one } from "../../../dom.js";
import { _, pgettext } from "../../../words.js";
import { rankOf, replayDeal, rulesOf, suitOf } from "../baccarat.js";
import { isClientSeed, isCount } from "../findings.js";
import { sha256Hex } from "../sha256.js";
import { newShoe } from "../shoe.js";
import { hasRunningShoe } from "../tables.js";
import { banner, copyOf } from "./banner.js";

const NOT_HEX = /[^0-9a-f]/u;
// This matches what copying picks up around a value: white space, invisible marks and quotes.
const WRAPPING = /^[\s\p{Cf}"'`‘’“”„«»]+|[\s\p{Cf}"'`‘’“”„«»]+$/gu;

/** @type {(card: number) => string} */
function cardName(card) {
  const lettered = [
    pgettext("rank", "jack"),
    pgettext("rank", "queen"),
    pgettext("rank", "king"),
    pgettext("rank", "ace"),
  ];
  const values = { rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, ...lettered][rankOf(card)] };
  return [
    _("%(rank)s of spades", values),
    _("%(rank)s of hearts", values),
    _("%(rank)s of diamonds", values),
    _("%(rank)s of clubs", values),
  ][suitOf(card)];
}

export function watchDealForm() {
  const form = /** @type {HTMLFormElement} */ (one("#deal-form"));
  const result = one("#deal-result");
  // Typing clears the result, which must never stand beside values that it is not for.
  form.addEventListener("input", () => result.replaceChildren());
  const offerUnseen = () => {
    one(".field-unseen", form).hidden = !hasRunningShoe(String(new FormData(form).get("table")));
  };
  form.addEventListener("change", offerUnseen);
  // A browser may put back the form's values just before this event.
  addEventListener("pageshow", offerUnseen);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const deal = readForm(new FormData(form));
    result.replaceChildren();
    if (!deal) return one("[aria-invalid=true]", form).focus();
    const replay = replayDeal({ ...deal, wagers: [], rebated: false });
    result.append(seedBanner(deal.serverSeed, deal.commitment), laidOut(replay, deal.serverSeed));
    result.scrollIntoView({ block: "nearest" });
  });
}

/**
 * @param {FormData} typed
 * @returns Null if a field is wrong. The error is then shown beside the field.
 */
function readForm(typed) {
  /** @type {(name: string) => string} */
  const pasted = (name) => String(typed.get(name)).replace(WRAPPING, "").normalize("NFKC").toLowerCase();
  const [serverSeed, commitment, digits] = [
    pasted("server_seed"),
    pasted("server_seed_hash"),
    tidyNumber(pasted("nonce")),
  ];
  // Only ASCII white space is dropped: every other character feeds the hash.
  const clientSeed = String(typed.get("client_seed")).replace(/^[ \t-\r]+|[ \t-\r]+$/g, "");
  const nonce = /^#?(\d+|[1-9]\d{0,2}([, ]\d{3})+)$/.test(digits) ? Number(digits.replace(/\D/g, "")) : -1;
  const table = String(typed.get("table"));
  const whole = newShoe(table).unseen;
  const unseen = pasted("unseen").replace(/\s/g, "") || whole;
  const errors = {
    server_seed: serverSeedError(serverSeed),
    client_seed: isClientSeed(clientSeed) ? "" : _("A client seed has 1 to 64 characters, none a control character."),
    nonce: isCount(nonce) ? "" : _("Enter a whole number from 0 to %(most)s.", { most: "9,007,199,254,740,991" }),
    server_seed_hash: commitment && commitmentError(commitment),
    unseen: hasRunningShoe(table) ? unseenError(table, unseen) : "",
  };
  for (const [name, error] of Object.entries(errors)) {
    one(`[name=${name}]`).setAttribute("aria-invalid", String(Boolean(error)));
    one(`#${name}-error`).textContent = error;
  }
  if (Object.values(errors).some(Boolean)) return null;
  // Only hand 1 is dealt from a whole shoe, and only it has a burn card. The draw is the same for all later hands.
  return { table, serverSeed, clientSeed, nonce, commitment, shoe: { hand: unseen === whole ? 1 : 2, unseen } };
}

/** @type {(table: string, unseen: string) => string} */
function unseenError(table, unseen) {
  const { decks, cut = 0 } = rulesOf(table);
  const counts = [...unseen].map(Number);
  // The hand before the last began beyond the cut and took six cards at most, and at least one card was burnt.
  const fewest = cut + 1 - 6 + 1;
  if (/\D/.test(unseen)) return _("The unseen cards are written in digits alone, one for each of the 52 cards.");
  if (counts.length !== 52) {
    return _("The unseen cards take 52 digits, one for each card, and this has %(count)s.", { count: counts.length });
  }
  if (Math.max(...counts) > decks) {
    return _("The shoe holds %(decks)s of each card, so no digit of the unseen cards can be higher.", { decks });
  }
  return counts.reduce((total, count) => total + count) < fewest
    ? _("No hand begins with fewer than %(fewest)s unseen cards, and these digits add up to less.", { fewest })
    : "";
}

/** @type {(text: string) => string} */
function serverSeedError(text) {
  const character = NOT_HEX.exec(text)?.[0];
  if (character) return _("A server seed is 64 hex digits (0–9, a–f); this one holds “%(character)s”.", { character });
  return text.length === 64
    ? ""
    : _("A server seed is 64 hex digits (0–9, a–f); this one has %(length)s.", { length: text.length });
}

/** @type {(text: string) => string} */
function commitmentError(text) {
  const character = NOT_HEX.exec(text)?.[0];
  if (character) return _("A commitment is 64 hex digits (0–9, a–f); this one holds “%(character)s”.", { character });
  return text.length === 64
    ? ""
    : _("A commitment is 64 hex digits (0–9, a–f); this one has %(length)s.", { length: text.length });
}

/** @type {(serverSeed: string, commitment: string) => HTMLElement} */
function seedBanner(serverSeed, commitment) {
  if (!commitment) {
    return banner("unknown", _("The server seed is unchecked"), _("Add the commitment that you saw before betting."));
  }
  if (sha256Hex(serverSeed) === commitment) {
    return banner(
      "matches",
      _("The server seed matches"),
      _("Its hash is the commitment, so it is the seed promised."),
    );
  }
  if (serverSeed === commitment || sha256Hex(commitment) === serverSeed) {
    const text = _("The commitment is in the server seed’s field, so these cards are not your deal’s.");
    return banner("unknown", _("The fields are mixed up"), text);
  }
  const text = _("Its hash is not the commitment that you gave. Check that both come from the same seed pair.");
  return banner("does_not_match", _("The server seed does not match"), text);
}

/** @type {(replay: ReturnType<typeof replayDeal>, serverSeed: string) => DocumentFragment} */
function laidOut({ cards, player, banker, winner, burnCard }, serverSeed) {
  const felt = copyOf("#laid-out");
  for (const [side, hand] of Object.entries({ player, banker })) {
    one(`[data-hand=${side}] .points`, felt).textContent = String(hand.points);
    for (const [place, face] of all(`[data-hand=${side}] .card`, felt).entries()) {
      const card = hand.cards[place];
      if (card === undefined) face.remove();
      else showCard(face, card);
    }
  }
  one("[data-verdict]", felt).textContent =
    { player: _("Player wins"), banker: _("Banker wins") }[winner] ?? pgettext("side", "Tie");
  one("dl", felt).append(
    ...[make("dt", {}, _("Seed’s SHA-256")), make("dd", {}, make("code", { class: "seed" }, sha256Hex(serverSeed)))],
    ...[make("dt", {}, _("Six cards drawn")), make("dd", {}, cards.map(cardName).join(", "))],
    ...(burnCard === null ? [] : [make("dt", {}, _("Burn card")), make("dd", {}, cardName(burnCard))]),
  );
  return felt;
}

/** @type {(face: Element, card: number) => void} */
function showCard(face, card) {
  face.setAttribute("data-card", String(card));
  face.setAttribute("aria-label", cardName(card));
  one("use", face).setAttribute("href", `#card-${card}`);
}
