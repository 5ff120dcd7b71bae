/** The offline verifier's page. The server joins this module and its imports into one script. */

import { watchDealForm } from "./deal-form.js";
import { watchForExports } from "./export-drop.js";

watchForExports();
watchDealForm();
