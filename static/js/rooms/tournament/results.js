/** Draws a tournament's standings and its podium. They are sized in em, so they fit a phone or a television. */

import { formatCoins } from "../../amounts.js";
import { make } from "../../dom.js";
import { _, pgettext } from "../../words.js";
import { nameOf, winnersInWords } from "./words.js";

/**
 * @typedef {import("./words.js").Tournament} Tournament
 * @typedef {import("./words.js").Standing} Standing
 */

const NAMES_A_STEP = 3;

/** @type {(standing: Standing) => HTMLElement[]} The dot has the seat's colour and holds its place. */
export const badgeOf = (standing) => [
  make(
    "span",
    { class: "seat-dot", "data-seat": String(standing.seat), "aria-hidden": "true" },
    String(standing.place),
  ),
  make("bdi", { translate: "no" }, nameOf(standing)),
];

/**
 * @param {HTMLElement} list An `<ol class="standings">`.
 * @param {Tournament} tournament
 * @param {number | null} [ownSeat]
 */
export function drawStandings(list, { standings }, ownSeat) {
  const rows = standings.map((standing) => {
    const { seat, place, chips_cents: cents } = standing;
    const row = make(
      "li",
      { "data-standing": String(seat), "data-place": String(place), "data-chips-cents": String(cents) },
      make("b", {}, String(place)),
      ...badgeOf(standing),
      make("span", { class: "amount" }, cents ? formatCoins(cents) : pgettext("no chips left", "Out")),
    );
    if (seat === ownSeat) row.ariaCurrent = "true";
    return row;
  });
  list.replaceChildren(...rows);
}

/** @type {(tied: Standing[]) => HTMLElement} */
function stepFor(tied) {
  const [{ place, chips_cents: cents }] = tied;
  const names = tied.slice(0, NAMES_A_STEP).map((standing) => make("p", {}, ...badgeOf(standing)));
  const more = tied.length - names.length;
  return make(
    "li",
    { "data-place": String(place) },
    ...names,
    more ? make("small", {}, _("and %(count)s more", { count: more })) : "",
    make("div", { class: "step" }, make("b", {}, String(place)), make("span", {}, formatCoins(cents))),
  );
}

/**
 * @param {HTMLElement} container
 * @param {Tournament} tournament One that has finished.
 */
export function drawPodium(container, tournament) {
  const steps = [1, 2, 3]
    .map((step) => tournament.standings.filter(({ place }) => place === step))
    .filter((tied) => tied.length && tournament.played);
  container.replaceChildren(
    make("p", { class: "winners", translate: "no" }, winnersInWords(tournament)),
    steps.length ? make("ol", { class: "podium" }, ...steps.map(stepFor)) : "",
  );
}
