import "../copy.js";
import { redraw } from "../table/betting.js";
import "../table/hotkeys.js";
import { notify } from "../table/notice.js";
import { page } from "../table/page.js";
import "../table/settings.js";
import "../table/sheets.js";
import { connect, socketEvents } from "../table/socket.js";
import { _ } from "../words.js";
import { welcome } from "./controls.js";
import "./happenings.js";
import { keepInTouch } from "./presence.js";
import { isBarred, roomEvents } from "./room.js";
import "./shares.js";

socketEvents.addEventListener("crowded", () =>
  notify(_("You have too many tables open. Close one to join this room.")),
);

redraw();
roomEvents.dispatchEvent(new Event("shown"));
if (page.owner) {
  connect();
  keepInTouch();
  if (!isBarred) welcome();
}
