/** There is one scoreboard. It lies in its dialog while that is open, on the felt of a tall phone, or under the table. */

import { one } from "../../dom.js";
import { redraw } from "./draw.js";

// table.css makes room on the felt under the same condition.
const tallPhone = matchMedia("(width < 760px) and (height >= 740px)");
const [scoreboard, brief] = [one(".scoreboard"), one(".brief")];
const sheet = one("#roads-sheet");

function place() {
  const isOpen = sheet.hasAttribute("open");
  const isOnFelt = tallPhone.matches && !isOpen;
  one("#roads-on-felt").replaceChildren(isOnFelt ? scoreboard : brief);
  if (!isOnFelt) one(isOpen ? "#roads-in-sheet" : "#roads-below").append(scoreboard);
  redraw();
}

tallPhone.addEventListener("change", place);
new MutationObserver(place).observe(sheet, { attributeFilter: ["open"] });
place();
