/** Draws the other seats' chips on the spots. */

import { formatCoins } from "../amounts.js";
import { all, make, one } from "../dom.js";
import { stakesOf } from "./bets.js";
import { betAt, link } from "./room.js";

// A spot has space for this many chips beside the viewer's own. More are shown as a head count and a total.
const MOST_CHIPS = 4;
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** @typedef {{seat: number, name: string, cents: number}} Stake */

/** @type {(stake: Stake) => string} */
const inWords = ({ name, cents }) => `${name}: ${formatCoins(cents)}`;

/** @param {Stake} stake */
function chipOf(stake) {
  const attributes = { "data-seat": String(stake.seat), "data-cents": String(stake.cents), title: inWords(stake) };
  return make("i", attributes, compact.format(stake.cents / 100));
}

/** @param {Stake[]} stakes */
function crowdOf(stakes) {
  const cents = stakes.reduce((sum, stake) => sum + stake.cents, 0);
  const title = stakes.map(inWords).join("\n");
  const people = one('[data-action="room"] .icon').cloneNode(true);
  return [
    make("b", { class: "crowd-size", title }, people, String(stakes.length)),
    make("b", { class: "crowd-total", "data-cents": String(cents), title }, compact.format(cents / 100)),
  ];
}

export function drawOthers() {
  const others = link.room.seats.filter(({ seat }) => seat !== link.room.my_seat);
  for (const spot of all("[data-spot]")) {
    const stakes = others
      .map(({ seat, name }) => ({ seat, name, cents: stakesOf(betAt(seat))[spot.dataset.spot ?? ""] ?? 0 }))
      .filter(({ cents }) => cents);
    const place =
      spot.querySelector(".others") ?? spot.appendChild(make("span", { class: "others", "aria-hidden": "true" }));
    place.replaceChildren(...(stakes.length > MOST_CHIPS ? crowdOf(stakes) : stakes.map(chipOf)));
  }
}
