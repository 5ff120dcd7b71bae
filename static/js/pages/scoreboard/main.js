/** The scoreboard's keys, and the roads of the open shoe. */

import { all, one, setAvailable } from "../../dom.js";
import { drawRoads } from "../../felt/roads/draw.js";
import { preferences } from "../../preferences.js";
import { _, ngettext, pgettext } from "../../words.js";
import { showKept } from "./kept.js";
import { KEY, Notebook } from "./notebook.js";
import { keepForOffline } from "./offline.js";

const WINNERS = /** @type {const} */ ({ B: "banker", P: "player", T: "tie" });
const SIDES = { B: pgettext("side", "Banker"), P: pgettext("side", "Player"), T: pgettext("side", "Tie") };
const BUZZ_MS = 12;

const notebook = new Notebook();
const [bankerPair, playerPair] = [one("[data-pair=banker_pair]"), one("[data-pair=player_pair]")];
const [undo, newShoe] = [one("#undo"), one("#new-shoe")];

/** @type {(hand: string) => keyof typeof WINNERS} */
const letterOf = (hand) => /** @type {keyof typeof WINNERS} */ (hand[0]);

function show() {
  const { open, shoes } = notebook;
  const hands = open?.hands ?? [];
  const beads = hands.map((hand, place) => ({
    id: String(place),
    winner: WINNERS[letterOf(hand)],
    banker_pair: hand.includes("*"),
    player_pair: hand.includes("^"),
  }));
  drawRoads(beads);
  one("#open-shoe").textContent = [
    _("Shoe %(number)s", { number: open ? shoes.indexOf(open) + 1 : 1 }),
    ngettext("%(count)s hand", "%(count)s hands", hands.length),
  ].join(" · ");
  setAvailable(undo, hands.length > 0 || shoes.length > 1);
  setAvailable(newShoe, hands.length > 0);
  one("#not-kept").hidden = notebook.isKept;
  showKept(notebook, show);
}

/** Show a change to the open shoe, and say its last hand to a screen reader. */
function showChange() {
  for (const pair of [bankerPair, playerPair]) pair.ariaPressed = "false";
  show();
  const last = notebook.open?.hands.at(-1);
  one("#entered").textContent = `${one("#open-shoe").textContent} ${last ? SIDES[letterOf(last)] : ""}`;
}

for (const key of all("[data-winner]")) {
  key.addEventListener("click", () => {
    const pairs = (bankerPair.ariaPressed === "true" ? "*" : "") + (playerPair.ariaPressed === "true" ? "^" : "");
    notebook.add(key.dataset.winner + pairs);
    navigator.vibrate?.(BUZZ_MS);
    showChange();
  });
}
for (const pair of [bankerPair, playerPair]) {
  pair.addEventListener("click", () => {
    pair.ariaPressed = String(pair.ariaPressed !== "true");
  });
}
undo.addEventListener("click", () => {
  notebook.undo();
  showChange();
});
newShoe.addEventListener("click", () => {
  if (newShoe.ariaDisabled === "true") return;
  notebook.startShoe();
  showChange();
});

document.addEventListener("keydown", (event) => {
  if (!preferences.hotkeys || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const winner = all("[data-winner]").find((key) => key.dataset.winner === event.key.toUpperCase());
  (event.key === "Backspace" ? undo : winner)?.click();
});

// A tab that was asleep may have missed another's changes, so it also looks when it is shown again.
function catchUp() {
  notebook.refresh();
  show();
}
window.addEventListener("storage", (event) => event.key === KEY && catchUp());
document.addEventListener("visibilitychange", catchUp);

document.documentElement.dataset.shapes = String(preferences.shapes);
show();
void keepForOffline();
