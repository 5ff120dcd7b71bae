/** Draws the roads and their counts, and flashes the next marks when a player asks the road. */

import { all, make, one } from "../../dom.js";
import { _, pgettext } from "../../words.js";
import { beadPlate, bigRoad, DERIVED_ROADS, derivedRoad, nextMark, ROWS } from "./roads.js";

/** @typedef {import("./beads.js").Bead} Bead */

const LETTERS = { player: "P", banker: "B", tie: "T" };
/** @type {Record<string, string>} */
const WORDS = {
  P: pgettext("side", "Player"),
  B: pgettext("side", "Banker"),
  T: pgettext("side", "Tie"),
  r: _("red"),
  b: _("blue"),
};
/** @type {Record<string, (mark: string) => string>} */
const NEXT_MARK_LABELS = {
  big_eye_boy: (mark) => _("big eye boy: %(mark)s", { mark }),
  small_road: (mark) => _("small road: %(mark)s", { mark }),
  cockroach_pig: (mark) => _("cockroach pig: %(mark)s", { mark }),
};
/** @type {Record<string, number | undefined>} */
const KEY_STEPS = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -ROWS, ArrowRight: ROWS, Home: -Infinity, End: Infinity };
const MARKS_SPOKEN = 12;
const FLASH_MS = 3600;

// These are found once, because place.js takes the felt's brief road out of the page while all five lie there.
const plate = one("[data-road=bead_plate]");
const bigRoads = all("[data-road=big_road], .latest .grid");
const askButtons = all("[data-ask]");
const frames = all(".scroller, [data-felt-road] .latest");
let drawn = "";
let drawLatest = () => {};
/** Draw the same beads again, after the roads have moved. */
export const redraw = () => drawLatest();
/** @type {string[]} */
let outcomes = [];
let flashTimer = 0;

/**
 * @param {Bead[]} beads
 * @param {string} [betsUrl] Each bead links to its page under this address, if there is one.
 */
export function drawRoads(beads, betsUrl) {
  // Unchanged roads are not redrawn, which would take the focus and the scroll position from the player.
  if (drawn === JSON.stringify(beads)) return;
  drawn = JSON.stringify(beads);
  drawLatest = () => draw(beads, betsUrl);
  redraw();
}

/** @type {typeof drawRoads} */
function draw(beads, betsUrl) {
  outcomes = beads.map((bead) => LETTERS[bead.winner]);
  const winners = beads.filter((bead) => bead.winner !== "tie");

  drawRoad(plate, beadPlate(outcomes), (_cell, index) => beadMark(beads, index, betsUrl));
  for (const grid of bigRoads) {
    drawRoad(grid, bigRoad(outcomes), ({ ties }, index) => {
      const ring = make("i", { class: "ring" }, ...pairDots(winners[index]));
      if (ties) ring.dataset.ties = String(ties);
      if (ties > 1) ring.dataset.tieCount = String(ties);
      return ring;
    });
  }
  for (const [road, back] of Object.entries(DERIVED_ROADS)) {
    drawRoad(one(`[data-road=${road}]`), derivedRoad(outcomes, back), () => make("i", { class: road }));
  }
  for (const count of all(".scoreboard [data-count]")) {
    const name = count.dataset.count ?? "";
    count.textContent = String(beads.filter((bead) => bead.winner === name || Object(bead)[name]).length);
  }
  for (const button of askButtons) {
    const marks = Object.entries(DERIVED_ROADS).map(([road, back]) => {
      const mark = nextMark(outcomes, back, button.dataset.ask ?? "") ?? "";
      const label = NEXT_MARK_LABELS[road](WORDS[mark] ?? _("no mark"));
      return make("i", { class: road, "data-sample": mark, role: "img", "aria-label": label });
    });
    one(".next-marks", button).replaceChildren(...marks);
  }
  flashNextMarks();
}

/** @param {string} [side] Flash the mark that this side's win would add to each road. With no side, stop flashing. */
function flashNextMarks(side) {
  clearTimeout(flashTimer);
  for (const frame of frames) frame.querySelector(".asked")?.remove();
  for (const button of askButtons) button.ariaPressed = String(button.dataset.ask === side);
  if (side) {
    const next = [...outcomes, side];
    flash(plate, "bead", beadPlate(next));
    for (const grid of bigRoads) flash(grid, "ring", bigRoad(next));
    for (const [road, back] of Object.entries(DERIVED_ROADS)) {
      flash(one(`[data-road=${road}]`), road, derivedRoad(next, back));
    }
    flashTimer = window.setTimeout(() => flashNextMarks(), FLASH_MS);
  }
  // Measuring now would lay the page out before the rest of the script has run, and again after it.
  requestAnimationFrame(() => frames.forEach(showNewest));
}

/** @type {(grid: Element, kind: string, cells: import("./roads.js").Cell[]) => void} */
function flash(grid, kind, cells) {
  const cell = cells.at(-1);
  if (!cell) return;
  const mark = make("i", { class: `${kind} asked` });
  Object.assign(mark.dataset, { col: cell.col, row: cell.row, sample: cell.mark });
  mark.style.gridArea = `${cell.row + 1} / ${cell.col + 1}`;
  grid.append(mark);
}

/**
 * Scroll a road to its newest mark, which is not always the furthest right: a long tail can reach past it.
 * @param {Element} frame
 */
function showNewest(frame) {
  const grid = one(".grid", frame);
  const cellPx = grid.getBoundingClientRect().height / ROWS;
  frame.scrollLeft = (Number(grid.lastElementChild?.getAttribute("data-col") ?? 0) + 2) * cellPx - frame.clientWidth;
  markEdges(frame);
}

/**
 * Mark each edge beyond which the road goes on, so that the styles can draw an arrow there.
 * @param {Element} frame
 */
function markEdges(frame) {
  const cellPx = frame.clientHeight / ROWS;
  frame.toggleAttribute("data-older", frame.scrollLeft > 1);
  // The last column is always empty.
  frame.toggleAttribute("data-newer", frame.scrollWidth - frame.clientWidth - frame.scrollLeft > cellPx + 1);
}

/**
 * @template {import("./roads.js").Cell} C
 * @param {HTMLElement} grid
 * @param {C[]} cells
 * @param {(cell: C, index: number) => HTMLElement} markFor
 */
function drawRoad(grid, cells, markFor) {
  const marks = cells.map((cell, index) => {
    const mark = markFor(cell, index);
    Object.assign(mark.dataset, { col: cell.col, row: cell.row, mark: cell.mark });
    mark.style.gridArea = `${cell.row + 1} / ${cell.col + 1}`;
    return mark;
  });
  grid.replaceChildren(...marks);
  const latest = cells.slice(-MARKS_SPOKEN).map((cell) => WORDS[cell.mark]);
  const road = grid.closest("[data-name]")?.getAttribute("data-name") ?? "";
  // Translators: A screen reader says a road's name and its latest marks.
  const summary = latest.length
    ? _("%(road)s, ending: %(marks)s", { road, marks: latest.join(", ") })
    : _("%(road)s, empty", { road });
  grid.closest("[role=img]")?.setAttribute("aria-label", summary);
}

/** @type {(beads: Bead[], index: number, betsUrl?: string) => HTMLElement} */
function beadMark(beads, index, betsUrl) {
  const bead = beads[index];
  const facts = [
    WORDS[LETTERS[bead.winner]],
    bead.player_pair && _("Player pair"),
    bead.banker_pair && _("Banker pair"),
  ];
  const label = _("%(result)s, %(number)s of %(total)s", {
    result: facts.filter(Boolean).join(", "),
    number: index + 1,
    total: beads.length,
  });
  const attributes = { class: "bead", "aria-label": label };
  // On the felt a bead is too small to tap, so there it is no link, and a tap opens the dialog.
  if (!betsUrl || plate.closest(".felt-road")) return make("i", { ...attributes, role: "img" }, ...pairDots(bead));
  const href = `${betsUrl}/${encodeURIComponent(bead.id.toWellFormed())}`;
  // The plate is one stop for Tab; the arrow keys move within it.
  return make("a", { ...attributes, href, tabindex: index === beads.length - 1 ? "0" : "-1" }, ...pairDots(bead));
}

/** @type {(bead: Bead | undefined) => HTMLElement[]} */
function pairDots(bead) {
  const sides = [bead?.banker_pair && "banker", bead?.player_pair && "player"].filter(Boolean);
  return sides.map((side) => make("i", { class: `pair-dot ${side}` }));
}

// The scroll waits for the next frame, because WebKit reports an error for layout done inside the observer.
const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) requestAnimationFrame(() => showNewest(target));
});
for (const frame of frames) {
  resizes.observe(frame);
  frame.addEventListener("scroll", () => markEdges(frame));
}

for (const button of askButtons) button.addEventListener("click", () => flashNextMarks(button.dataset.ask));

plate.addEventListener("keydown", (event) => {
  const step = KEY_STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const links = all("a", plate);
  const from = links.indexOf(/** @type {HTMLElement} */ (event.target));
  const to = links[Math.min(Math.max(from + step, 0), links.length - 1)];
  for (const link of links) link.tabIndex = link === to ? 0 : -1;
  to.focus();
});
