import "./auto-sheet.js";
import { redraw } from "./betting.js";
import { enableDealing } from "./dealing.js";
import "./hotkeys.js";
import { page } from "./page.js";
import "./sheets.js";
import { connect } from "./socket.js";

redraw();
if (page.owner) void enableDealing().then(connect);
