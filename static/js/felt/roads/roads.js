/** Where each mark of the five roads goes. Outcomes are "B", "P" and "T", oldest first. No DOM. */

/** @typedef {{col: number, row: number, mark: string}} Cell */

export const ROWS = 6;
/** Each derived road, and how many runs back it looks. */
export const DERIVED_ROADS = { big_eye_boy: 1, small_road: 2, cockroach_pig: 3 };

/** @type {(outcomes: string[]) => Cell[]} */
export function beadPlate(outcomes) {
  return outcomes.map((mark, index) => ({ col: Math.floor(index / ROWS), row: index % ROWS, mark }));
}

/**
 * Place the marks. A run goes down a column, and turns right for good at the bottom or above a taken cell.
 * @param {string[]} marks
 * @returns {Cell[]}
 */
function layOutRuns(marks) {
  const taken = new Set();
  let [startCol, col, row, turned] = [-1, 0, 0, false];
  return marks.map((mark, index) => {
    if (mark !== marks[index - 1]) {
      do startCol++;
      while (taken.has(startCol * ROWS));
      [col, row, turned] = [startCol, 0, false];
    } else {
      turned ||= row === ROWS - 1 || taken.has(col * ROWS + row + 1);
      if (turned) col++;
      else row++;
    }
    taken.add(col * ROWS + row);
    return { col, row, mark };
  });
}

/** @type {(outcomes: string[]) => (Cell & {ties: number})[]} */
export function bigRoad(outcomes) {
  const cells = layOutRuns(outcomes.filter((outcome) => outcome !== "T")).map((cell) => ({ ...cell, ties: 0 }));
  if (outcomes.length && !cells.length) return [{ col: 0, row: 0, mark: "T", ties: outcomes.length }];
  let winners = 0;
  for (const outcome of outcomes) {
    if (outcome === "T") cells[Math.max(winners - 1, 0)].ties++;
    else winners++;
  }
  return cells;
}

/**
 * @param {string[]} outcomes
 * @param {number} back
 * @returns {string[]} The derived road's marks: "r" for red and "b" for blue.
 */
function derivedMarks(outcomes, back) {
  /** @type {number[]} */
  const lengths = [];
  return outcomes
    .filter((outcome) => outcome !== "T")
    .flatMap((winner, index, winners) => {
      if (winner !== winners[index - 1]) lengths.push(0);
      const run = lengths.length - 1;
      const depth = lengths[run]++;
      if (depth === 0) return run > back ? [lengths[run - 1] === lengths[run - 1 - back] ? "r" : "b"] : [];
      return run >= back ? [lengths[run - back] === depth ? "b" : "r"] : [];
    });
}

/** @type {(outcomes: string[], back: number) => Cell[]} */
export function derivedRoad(outcomes, back) {
  return layOutRuns(derivedMarks(outcomes, back));
}

/**
 * @param {string[]} outcomes
 * @param {number} back
 * @param {string} winner
 * @returns {string | undefined} The mark that this winner would add, if the road has begun by then.
 */
export function nextMark(outcomes, back, winner) {
  return derivedMarks([...outcomes, winner], back)[derivedMarks(outcomes, back).length];
}
