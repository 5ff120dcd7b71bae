/** Sitting down, reacting, and the room's sheet: its link, its tally and the host's moves. */

import { signed } from "../amounts.js";
import { all, make, one } from "../dom.js";
import { inWords } from "../felt/betting.js";
import { notify } from "../felt/notice.js";
import { page } from "../felt/page.js";
import { isOver } from "../felt/socket.js";
import { _, pgettext } from "../words.js";
import { stakesOf } from "./bets.js";
import { dotOf } from "./company.js";
import { drawInvitation } from "./invitation.js";
import { SEATS } from "./messages.js";
import { move, moveFrom, refusalIn } from "./moves.js";
import { betAt, link, seat as ownSeat, roomEvents } from "./room.js";

const QUESTIONS = {
  leave: _("Leave your seat? Wagers that you have on the felt are not played."),
  "replace-link": _("Replace the link? The old one stops working for everyone who is not seated."),
  close: _("Close the room for good? Wagers on the felt are not played, and every deal stays in its player’s history."),
};

/** @type {(name: string) => HTMLDialogElement} */
const sheet = (name) => one(`#${name}-sheet`);
const sit = /** @type {HTMLButtonElement} */ (one("#sit"));
const nameField = /** @type {HTMLInputElement} */ (one("#seat-name"));
let isSitting = false;
let drawnTally = "";
/** @type {object | undefined} */
let awaitingYes;

/** @type {(question: string, message: object) => void} */
function confirmFirst(question, message) {
  awaitingYes = message;
  one("#confirm-question").textContent = question;
  one("#room-news").textContent = one("#room-error").textContent = sheet("confirm").returnValue = "";
  sheet("confirm").showModal();
}

function openSitSheet() {
  nameField.value ||= link.room.my_name;
  one("#sit-error").textContent = "";
  sheet("sit").showModal();
}

/** @param {import("./messages.js").Seat} seat */
function tallyRow(seat) {
  const facts = [
    seat.seat === link.room.host_seat && _("Host"),
    seat.away && pgettext("a seat’s state", "Away"),
    inWords(stakesOf(betAt(seat.seat))),
  ].filter(Boolean);
  const name = make("th", { scope: "row" }, dotOf(seat), make("bdi", { translate: "no" }, seat.name));
  name.append(make("small", {}, facts.join(" · ")));
  const remove = make(
    "button",
    { class: "button", type: "button", "aria-label": _("Remove %(name)s", { name: seat.name }) },
    _("Remove"),
  );
  remove.dataset.member = String(seat.member);
  const question = _("Remove %(name)s? They cannot sit here again, but can watch until you replace the link.", {
    name: seat.name,
  });
  remove.addEventListener("click", () => confirmFirst(question, { type: "remove", member: seat.member }));
  const mayRemove = link.room.i_am_host && !link.room.closed && seat.seat !== link.room.my_seat;
  return make("tr", {}, name, make("td", {}, signed(seat.net_cents)), make("td", {}, mayRemove ? remove : ""));
}

function drawTally() {
  const facts = JSON.stringify([
    link.room.seats,
    link.room.round.bets,
    link.room.host_seat,
    link.room.my_seat,
    link.room.closed,
  ]);
  if (facts === drawnTally) return;
  drawnTally = facts;
  const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.member;
  one("#tally").replaceChildren(...link.room.seats.map(tallyRow));
  all(`#tally [data-member="${focused}"]`)[0]?.focus();
}

function draw() {
  const playsHere = link.room.my_seat !== null && !ownSeat.isElsewhere;
  const hadFocus = [sit, one("#deal")].some((button) => button === document.activeElement);
  [sit.hidden, one("#deal").hidden] = [playsHere || link.room.closed, !playsHere || link.room.closed];
  for (const part of all("[data-once-closed]")) part.hidden = !link.room.closed;
  one("#invitation").hidden = link.room.closed;
  if (hadFocus) (playsHere ? one("#deal") : sit).focus();
  sit.disabled = !page.owner || isOver() || link.room.my_unseating === "removed";
  one("b", sit).textContent = ownSeat.isElsewhere ? _("Play here") : _("Sit down");
  one("#game").classList.toggle("is-watching", !playsHere || link.room.closed);
  for (const button of all("[data-move]")) {
    button.hidden =
      link.room.closed || (button.dataset.move === "leave" ? link.room.my_seat === null : !link.room.i_am_host);
  }
  if (link.room.closed) sheet("sit").close();
  drawTally();
}

/** The invitation gives no result away, so it is drawn even while cards are being shown. */
function drawWaysIn() {
  const address = drawInvitation(link.room);
  if (one("#room-link").textContent !== address) one("#room-link").textContent = address;
  one("#copy-link").dataset.copy = address;
  one("#joining").hidden = !link.room.i_am_host;
}

/** Ask a newcomer for their name at once, if there is a seat for them. */
export function welcome() {
  if (!link.room.my_name && !link.room.closed && link.room.seats.length < SEATS) openSitSheet();
}

roomEvents.addEventListener("shown", draw);
roomEvents.addEventListener("news", drawWaysIn);
drawWaysIn();
one("#joining").addEventListener("click", (event) => {
  // The button turns into its opposite, so the second click of a double click would undo the first.
  if (event.detail < 2) void moveFrom(sheet("room"), { type: "joining", open: !link.room.join_code });
});
sit.addEventListener("click", openSitSheet);
one("#sit-form").addEventListener("submit", async (event) => {
  if (event.submitter?.getAttribute("formmethod")) return;
  event.preventDefault();
  if (isSitting) return;
  isSitting = true;
  const isFirst = link.room.i_am_host && !link.room.my_name && !link.room.seats.length;
  const refusal = await refusalIn(ownSeat.sit(nameField.value));
  isSitting = false;
  one("#sit-error").textContent = refusal;
  nameField.ariaInvalid = String(Boolean(refusal));
  if (refusal) return;
  notify();
  sheet("sit").close();
  // The host's next step is to send the link.
  if (isFirst) sheet("room").showModal();
});
for (const button of all("[data-move]")) {
  const type = /** @type {keyof typeof QUESTIONS} */ (button.dataset.move);
  button.addEventListener("click", () => confirmFirst(QUESTIONS[type], { type, code: link.room.code }));
}
sheet("confirm").addEventListener("close", () => {
  if (sheet("confirm").returnValue === "yes" && awaitingYes) void moveFrom(sheet("room"), awaitingYes);
});
for (const button of all("[data-reaction]")) {
  button.addEventListener("click", async () =>
    notify(await move({ type: "react", reaction: button.dataset.reaction })),
  );
}
