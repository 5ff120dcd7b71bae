/** There is one scoreboard. It lies in its dialog while that is open, on the felt of a tall phone, or under the table. */

import { one } from "../../dom.js";

// table.css makes room on the felt under the same condition.
const tallPhone = matchMedia("(width < 760px) and (height >= 740px)");
const [scoreboard, boards, brief] = [".scoreboard", ".boards", ".brief"].map((part) => one(part));
const sheet = one("#roads-sheet");

function place() {
  const isOpen = sheet.hasAttribute("open");
  // On the felt the beads are too small to tap, so a tap opens the dialog instead.
  boards.inert = tallPhone.matches && !isOpen;
  one("#roads-on-felt").replaceChildren(boards.inert ? scoreboard : brief);
  if (!boards.inert) one(isOpen ? "#roads-in-sheet" : "#roads-below").append(scoreboard);
}

/** @param {() => void} moved It is called after each move, because a road that is moved loses its scroll position. */
export function placeScoreboard(moved) {
  const move = () => {
    place();
    moved();
  };
  tallPhone.addEventListener("change", move);
  new MutationObserver(move).observe(sheet, { attributeFilter: ["open"] });
  place();
}
