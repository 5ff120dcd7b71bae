/** Keeps templates/rooms/invitation.html up to date as the host replaces the link, or opens and closes joining. */

import { all, one } from "../dom.js";

/**
 * @param {Pick<import("./messages.js").Room, "code" | "join_code">} room
 * @returns {string} The room's link, at the address that guests can reach. This page's own may be localhost.
 */
export function drawInvitation({ code, join_code: joinCode }) {
  const path = `/rooms/${code}`;
  const qr = one("#room-qr");
  if (qr.getAttribute("src") !== `${path}/qr.svg`) qr.setAttribute("src", `${path}/qr.svg`);
  // Writing the same text again would undo a selection of it.
  if (one("#join-code").textContent !== (joinCode ?? "")) one("#join-code").textContent = joinCode ?? "";
  for (const part of all("[data-while-joining]")) part.hidden = !joinCode;
  for (const part of all("[data-unless-joining]")) part.hidden = Boolean(joinCode);
  return new URL(path, one("#ways-in").dataset.link).href;
}
