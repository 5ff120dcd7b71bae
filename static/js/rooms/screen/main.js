/** A room on a television. It takes no part in play, and needs no sign-in. */

import { connect, isOver, socketEvents } from "../../felt/socket.js";
import { keepAwake } from "../wake-lock.js";
import "./board.js";
import "./controls.js";
import { keepInTouch } from "./presence.js";
import "./reactions.js";
import { link, screenEvents } from "./room.js";

screenEvents.addEventListener("shown", () => keepAwake(!link.room.closed));
socketEvents.addEventListener("turned-away", () => isOver() && keepAwake(false));
screenEvents.dispatchEvent(new Event("shown"));
connect();
keepInTouch();
