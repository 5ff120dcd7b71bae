import { openTable } from "./dealing.js";
import "./hotkeys.js";
import "./sheets.js";

void openTable();
