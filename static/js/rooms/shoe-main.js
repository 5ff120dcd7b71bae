/** A room's scripts, with those that a running shoe adds. */

import "../felt/stage/shoe.js";
import "./main.js";
import "../felt/roads/finished-shoe.js";
import "../pages/live-odds.js";
