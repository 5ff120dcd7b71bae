/** The screen's list of seats: who has joined, who is ready, and the standings, whose rows slide to their new places. */

import { formatCoins, signed } from "../../amounts.js";
import { make, one } from "../../dom.js";
import { totalOf } from "../../felt/layout.js";
import { Pace } from "../../felt/stage/pace.js";
import { playSound } from "../../felt/stage/sound.js";
import { _, pgettext } from "../../words.js";
import { betIn, netOf, stakesOf } from "../bets.js";
import { SEATS } from "../messages.js";
import { nameOf } from "../tournament/words.js";
import { briefly } from "../wording.js";
import { hasJustFinished } from "./tournament.js";

/**
 * @typedef {import("../messages.js").Room} Room
 * @typedef {{seat: number, name: string, place?: number, score?: string, note?: string}} Entry
 */

const SLIDE_MS = 900;

const list = one("#standings");
/** @type {Map<string, HTMLElement>} A row is kept while its seat and name are, so that it can move. */
let rows = new Map();
/** @type {Room | undefined} */
let drawnRoom;

/** @type {(room: Room, seat: number) => string} */
const awayNote = ({ seats }, seat) =>
  seats.find((each) => each.seat === seat)?.away === false ? "" : pgettext("a seat’s state", "Away");

/** @type {(room: Room) => Entry[]} In Coins, places go by each seat's net in this room. */
function byNet(room) {
  const hasScores = room.seats.some((each) => each.net_cents);
  return room.seats
    .toSorted((one, other) => other.net_cents - one.net_cents)
    .map(({ seat, name, net_cents: cents }) => {
      const place = 1 + room.seats.filter((each) => each.net_cents > cents).length;
      return { seat, name, note: awayNote(room, seat), ...(hasScores && { place, score: signed(cents) }) };
    });
}

/** @type {(room: Room, tournament: NonNullable<Room["tournament"]>) => Entry[]} Latecomers are listed last. */
function byChips(room, { standings, state, played }) {
  const entrants = standings.map((standing) => {
    const { seat, place, chips_cents: cents } = standing;
    const note = cents ? (state === "playing" ? awayNote(room, seat) : "") : pgettext("no chips left", "Out");
    return { seat, name: nameOf(standing), place: played ? place : undefined, score: formatCoins(cents), note };
  });
  const latecomers = room.seats
    .filter(({ seat }) => !standings.some((each) => each.seat === seat))
    .map(({ seat, name }) => ({ seat, name, note: _("Watching") }));
  return [...entrants, ...latecomers];
}

/** @type {(tournament: NonNullable<Room["tournament"]>) => string} */
const stageOf = ({ state, played, hands }) =>
  state === "finished" ? _("Final standings") : _("Hand %(hand)s of %(hands)s", { hand: played + 1, hands });

/** @type {(row: HTMLElement, kind: string, text: string) => void} */
function setStatus(row, kind, text) {
  Object.assign(one("small", row), { className: kind, textContent: text });
}

/** @type {(row: HTMLElement, entry: Entry, room: Room, past: import("../messages.js").Ending | undefined) => void} */
function fill(row, { seat, name, place, score = "", note = "" }, room, past) {
  const bet = room.closed ? undefined : betIn(room.round, seat);
  const stakeCents = totalOf(stakesOf(bet));
  const netCents = past?.names[seat] === name ? netOf(betIn(past.round, seat)) : 0;
  row.dataset.place = String(place ?? "");
  row.toggleAttribute("data-idle", Boolean(note));
  one(".seat-dot", row).textContent = String(place ?? "");
  one(".score", row).textContent = score;
  one(".is-ready", row).hidden = !bet?.ready;
  if (stakeCents) setStatus(row, "stake", briefly(formatCoins(stakeCents)));
  else if (netCents) setStatus(row, netCents > 0 ? "win" : "loss", briefly(signed(netCents)));
  else setStatus(row, "idle", note);
}

/** @type {(entry: Entry) => HTMLElement} */
const newRow = ({ seat, name }) =>
  make(
    "li",
    { "data-seat": String(seat) },
    make("span", { class: "seat-dot" }),
    make("bdi", { translate: "no" }, name),
    make("small"),
    make("i", { class: "is-ready", role: "img", "aria-label": pgettext("a seat’s state", "Ready") }, "✓"),
    make("b", { class: "score" }),
  );

/** @param {Map<string, HTMLElement>} next Rows slide from where they were, and new ones from the side. */
function arrange(next) {
  if (JSON.stringify([...next.keys()]) === JSON.stringify([...rows.keys()])) return;
  const tops = new Map([...rows.values()].map((row) => [row, row.offsetTop]));
  list.style.setProperty("--rows", String(next.size));
  list.replaceChildren(...next.values());
  for (const row of drawnRoom ? next.values() : []) {
    const top = tops.get(row);
    const from = top === undefined ? "translateX(100%)" : `translateY(${top - row.offsetTop}px)`;
    void new Pace("normal").move(row, [{ transform: from }, { transform: "none" }], SLIDE_MS, "ease-in-out");
  }
  if (drawnRoom && next.size > rows.size) playSound("chip");
  rows = next;
}

/**
 * @param {Room} room
 * @param {import("../messages.js").Ending} [past] The round whose results the rows show.
 */
export function drawSeats(room, past) {
  const tournament = room.round.tournament || hasJustFinished(room) ? room.tournament : null;
  const entries = tournament ? byChips(room, tournament) : byNet(room);
  const next = new Map();
  for (const entry of entries) {
    const key = `${entry.seat} ${entry.name}`;
    next.set(key, rows.get(key) ?? newRow(entry));
    fill(next.get(key), entry, room, past);
  }
  arrange(next);
  drawnRoom = room;
  list.toggleAttribute("data-chips", Boolean(tournament));
  const title = entries.some(({ place }) => place) ? _("Net in this room") : _("Who has joined");
  one("#seats-title").textContent = tournament ? stageOf(tournament) : title;
  one("#seats-note").textContent = tournament ? _("Tournament chips") : `${room.seats.length} / ${SEATS}`;
}

/** @param {import("../messages.js").Round} round Show what each seat has at stake, and leave the standings as they are. */
export function drawStakes(round) {
  for (const row of rows.values()) {
    const stakeCents = totalOf(stakesOf(betIn(round, Number(row.dataset.seat))));
    one(".is-ready", row).hidden = true;
    if (stakeCents) setStatus(row, "stake", briefly(formatCoins(stakeCents)));
    else if (!row.hasAttribute("data-idle")) setStatus(row, "idle", "");
  }
}
