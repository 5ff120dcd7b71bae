/** Tells everyone what has changed in the room itself: a removal, a new host or a new link. */

import { one } from "../dom.js";
import { notify } from "../felt/notice.js";
import { _ } from "../words.js";
import { link, roomEvents } from "./room.js";

/** @typedef {import("./messages.js").Room} Room */

/** @type {(state: Room) => import("./messages.js").Seat | undefined} */
const hostOf = (state) => state.seats.find(({ seat }) => seat === state.host_seat);

/** @type {(before: Room, after: Room) => Generator<string>} */
function* changesBetween(before, after) {
  for (const { seat, name } of before.seats.filter(({ member }) => after.removed.includes(member))) {
    yield seat === before.my_seat
      ? _("The host has removed your seat. You are watching.")
      : _("%(name)s was removed from the room.", { name });
  }
  const host = hostOf(after);
  // Do not announce a new host when the room's creator first sits down.
  const hasNewHost = hostOf(before) && host?.member !== hostOf(before)?.member;
  if (after.i_am_host && !before.i_am_host) yield _("You are now the host. The host’s buttons are under Room.");
  else if (host && hasNewHost) yield _("%(name)s is now the host.", { name: host.name });
  if (after.code !== before.code) yield _("This room has a new link. The old one lets nobody else in.");
}

let known = link.room;
roomEvents.addEventListener("news", () => {
  const text = [...changesBetween(known, link.room)].join(" ");
  // Closing the room makes all earlier news stale.
  const hasClosed = link.room.closed && !known.closed;
  known = link.room;
  if (!text && !hasClosed) return;
  notify(text);
  // The host makes these changes in a sheet, which covers the notice.
  one("#room-news").textContent = text;
});
