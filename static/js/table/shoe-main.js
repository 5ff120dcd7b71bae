/** The table's scripts, with those that a running shoe adds. */

import "../felt/stage/shoe.js";
import "./main.js";
import "./free-hands.js";
import "./shoe-witness.js";
import "../felt/roads/finished-shoe.js";
import "../pages/live-odds.js";
