/** Checks a public deal in its reader's browser. */

import { _ } from "../words.js";
import { checkPage } from "./checks.js";
import { showProof } from "./proof.js";

const { shown, checks } = checkPage(document);
const text = _("The stakes, and that the seeds were fixed before the bet, are the site’s word.");
showProof({ shown, checks: [...checks, { result: "unknown", text }] });
