/** The geometry of a card that is peeled from an edge or a corner. No DOM. Lengths are in card widths. */

/** @typedef {{x: number, y: number}} Vector From the card's centre, rightward and downward. */

const HEIGHT = 1.4;
// A press grabs a corner if it is at least this fraction of the way from the centre to both edges.
const CORNER_FROM = 0.55;
// A drag is diagonal if its shorter component is at least this fraction of its longer one.
const DIAGONAL_FROM = 0.55;
// A corner's crease slants at least this much, so that it never looks like the fold of an edge.
const LEAST_SLANT = 0.3;
const MAX_FRACTION = 0.62;

/**
 * @param {Vector} first
 * @param {Vector} second
 */
function dot(first, second) {
  return first.x * second.x + first.y * second.y;
}

export class Fold {
  /**
   * @param {Vector} way Which way the lifted part travels. x and y are -1, 0 or 1. For a corner, neither is 0.
   * @param {number} [fraction] How much of the card, measured across the crease, is folded over.
   * @param {Vector} [heading] The exact direction, since a corner follows the pointer.
   */
  constructor(way, fraction = 0, heading = way) {
    const length = Math.hypot(heading.x, heading.y);
    this.way = way;
    this.fraction = Math.min(Math.max(fraction, 0), MAX_FRACTION);
    this.heading = { x: heading.x / length, y: heading.y / length };
    /** The card's length across the crease. */
    this.span = Math.abs(this.heading.x) + Math.abs(this.heading.y) * HEIGHT;
  }

  /** How far the crease is past the card's centre. */
  get crease() {
    return (this.fraction - 0.5) * this.span;
  }

  /**
   * Choose what a drag takes hold of: the flap that is already up, the corner under it, or what it pulls away from.
   * @param {Vector} press
   * @param {Vector} drag
   * @returns {Fold}
   */
  grabbed(press, drag) {
    const onFlap = this.fraction > 0 && dot(press, this.heading) < this.crease + this.fraction * this.span + 0.1;
    if (onFlap && Math.abs(dot(drag, this.heading)) > 0.85 * Math.hypot(drag.x, drag.y)) return this;
    const inward = { x: -Math.sign(press.x), y: -Math.sign(press.y) };
    const atCorner = Math.min(Math.abs(press.x), Math.abs(press.y) / HEIGHT) * 2 >= CORNER_FROM;
    if (atCorner && dot(drag, inward) > 0) return new Fold(inward);
    const least = Math.max(Math.abs(drag.x), Math.abs(drag.y)) * DIAGONAL_FROM;
    const [x, y] = [drag.x, drag.y].map((part) => (Math.abs(part) < least ? 0 : Math.sign(part)));
    return new Fold({ x, y });
  }

  /**
   * @param {Vector} drag How far the lifted part has moved, which is twice as far as the crease does.
   * @returns {Fold}
   */
  dragged(drag) {
    const { way, heading } = this;
    const lifted = 2 * this.fraction * this.span;
    const across = (heading.x * lifted + drag.x) * way.x;
    const along = (heading.y * lifted + drag.y) * way.y;
    if (Math.max(across, along) <= 0) return new Fold(way);
    const least = Math.max(across, along) * LEAST_SLANT;
    const pull = { x: Math.max(across, least) * way.x, y: Math.max(along, least) * way.y };
    return new Fold(way, Math.hypot(pull.x, pull.y) / 2 / new Fold(way, 0, pull).span, pull);
  }

  /**
   * Peel a step further one way. The opposite way lays the flap back, and any other starts afresh.
   * @param {Vector} way
   * @param {number} step A fraction of the card.
   * @returns {Fold}
   */
  stepped(way, step) {
    const sign = [1, -1].find((each) => way.x === each * this.way.x && way.y === each * this.way.y);
    // Steps up and down leave a rounding error, so treat a tiny fold as flat.
    return sign && this.fraction > 1e-9
      ? new Fold(this.way, this.fraction + sign * step, this.heading)
      : new Fold(way, step);
  }
}
