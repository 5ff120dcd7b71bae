/**
 * Notes are filed by room and player, so a site could hide an unchecked round by changing either across a reload. This
 * module carries such rounds over to the page that the tab shows next. No DOM.
 */

import { _ } from "../words.js";
import { addToNote, allNotes, partsIn, placedWagers } from "./notes.js";

/** @typedef {{room: string, owner: string}} Where */

/** @type {(one: Where, other: Where) => boolean} */
const isSamePage = (one, other) => one.room === other.room && one.owner === other.owner;

/** @type {(where: Where) => (import("./witness.js").Summary & {hash: string})[]} The rounds that a page must list. */
export const leftBehindFor = (where) =>
  allNotes().flatMap(({ hash, checked, leftBehind }) =>
    !checked && leftBehind && isSamePage(leftBehind, where) ? [{ ...leftBehind.summary, hash }] : [],
  );

/**
 * @param {import("./notes.js").RoomPage} before
 * @param {Where} now
 */
export function handOn(before, { room, owner }) {
  if (isSamePage(before, { room, owner })) return;
  // Carry over what the last page listed too, so that a second reload cannot hide it.
  for (const { hash, ...summary } of leftBehindFor(before)) addToNote(hash, { leftBehind: { room, owner, summary } });
  for (const { hash, leftBehind } of partsIn(room, owner)) if (leftBehind) addToNote(hash, { leftBehind: undefined });
  const text = _("This round has not been checked. You bet on it in another room, or as another player.");
  for (const { hash, number, tournament, checked } of partsIn(before.room, before.owner)) {
    const stakes = (!checked && placedWagers(hash, number, tournament)?.meant[0]) || {};
    /** @type {import("./witness.js").Summary} */
    const summary = { number, mark: "unproved", text, stakes, netCents: null, dropped: null, url: before.path };
    if (Object.keys(stakes).length) addToNote(hash, { leftBehind: { room, owner, summary } });
  }
}
