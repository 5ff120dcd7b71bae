/** A lesson's page, which notes a right answer. */

import { one } from "../dom.js";
import { markDone } from "./lessons-done.js";

if (document.querySelector("[data-correct=true]")) markDone(one("[data-lesson]").dataset.lesson ?? "");
