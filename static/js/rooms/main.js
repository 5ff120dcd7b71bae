import "../copy.js";
import { redraw } from "../felt/betting.js";
import "../felt/hotkeys.js";
import { notify } from "../felt/notice.js";
import { page } from "../felt/page.js";
import "../felt/settings.js";
import "../felt/sheets.js";
import { connect, socketEvents } from "../felt/socket.js";
import { _ } from "../words.js";
import { welcome } from "./controls.js";
import "./happenings.js";
import { keepInTouch } from "./presence.js";
import { isBarred, link, roomEvents } from "./room.js";
import "./status.js";
import "./tournament/felt.js";
import "./tournament/news.js";
import "./shares.js";
import { keepAwake } from "./wake-lock.js";

socketEvents.addEventListener("crowded", () =>
  notify(_("You have too many tables open. Close one to join this room.")),
);

roomEvents.addEventListener("shown", () => keepAwake(link.room.my_seat !== null && !link.room.closed && !isBarred));

redraw();
roomEvents.dispatchEvent(new Event("shown"));
if (page.owner) {
  connect();
  keepInTouch();
  if (!isBarred) welcome();
}
