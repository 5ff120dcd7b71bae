/** Draws the chart of a tournament's race: every seat's chips, hand by hand. */

import { make } from "../../dom.js";
import { _ } from "../../words.js";
import { badgeOf } from "./results.js";
import { STARTING_CHIPS_CENTS } from "./rules.js";

const NAMED_LINES = 3;
const MOST_TICKS = 5;
const SVG = "http://www.w3.org/2000/svg";

/** @type {(span: number) => number} The smallest round step that crosses a span in a few ticks. */
function stepAcross(span) {
  const power = 10 ** Math.floor(Math.log10(Math.max(span / MOST_TICKS, 1)));
  return [1, 2, 5].map((digit) => digit * power).find((step) => span / step <= MOST_TICKS) ?? 10 * power;
}

/** @type {(from: number, to: number, step: number) => number[]} */
const ticks = (from, to, step) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_each, index) => from + index * step);

/** @type {(tag: string, attributes: Record<string, string>, ...children: Element[]) => Element} */
function drawn(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @type {(element: HTMLElement, x: number, y: number) => HTMLElement} Both are percentages of the plot. */
function at(element, x, y) {
  Object.assign(element.style, { left: `${x}%`, top: `${y}%` });
  return element;
}

/**
 * @param {HTMLElement} container It is left empty until a hand has been played.
 * @param {import("./words.js").Tournament} tournament
 * @param {number[][]} race From the tournament's watch.
 * @param {number | null} [ownSeat] Its line stands out, as do those of the first three.
 */
export function drawRace(container, { standings }, race, ownSeat) {
  const hands = race.length - 1;
  if (hands < 1) return container.replaceChildren();
  const [least, most] = [Math.min(...race.flat()), Math.max(...race.flat())];
  const step = Math.max(stepAcross(most - least), 100_00);
  const low = Math.floor(least / step) * step;
  const high = Math.max(Math.ceil(most / step) * step, low + step);
  const x = (/** @type {number} */ hand) => (100 * hand) / hands;
  const y = (/** @type {number} */ cents) => (100 * (high - cents)) / (high - low);

  const seats = standings.map(({ seat }) => seat).sort((one, other) => one - other);
  const chipsOf = (/** @type {number} */ seat) => race.map((row) => row[seats.indexOf(seat)] ?? 0);
  const named = standings.filter(({ seat }, index) => index < NAMED_LINES || seat === ownSeat);
  // The best are drawn last, so that they lie on top.
  const lines = standings.toReversed().map((standing) =>
    drawn("polyline", {
      class: named.includes(standing) ? "named" : "",
      "data-seat": String(standing.seat),
      points: chipsOf(standing.seat)
        .map((cents, hand) => `${x(hand)},${y(cents)}`)
        .join(" "),
    }),
  );
  const levels = ticks(low, high, step);
  const rules = [...levels, STARTING_CHIPS_CENTS].map((cents) =>
    drawn("path", { class: cents === STARTING_CHIPS_CENTS ? "start" : "", d: `M0 ${y(cents)}H100` }),
  );
  const plot = make(
    "div",
    { class: "race-plot", role: "img", "aria-label": _("Each player’s chips, hand by hand") },
    drawn("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...rules, ...lines),
    ...levels.map((cents) => at(make("small", { class: "level" }, (cents / 100).toLocaleString("en-US")), 0, y(cents))),
    ...ticks(0, hands, stepAcross(hands)).map((hand) =>
      at(make("small", { class: "hand" }, String(hand)), x(hand), 100),
    ),
    ...named.toReversed().map((standing) => at(badgeOf(standing)[0], 100, y(chipsOf(standing.seat)[hands]))),
  );
  const key = make("p", { class: "race-key" }, ...named.map((standing) => make("span", {}, ...badgeOf(standing))));
  const caption = make("figcaption", {}, _("Each player’s chips, hand by hand"));
  container.replaceChildren(make("figure", { class: "race" }, caption, plot, key));
}
