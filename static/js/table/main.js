import { one } from "../dom.js";
import { isLocked, redraw } from "../felt/betting.js";
import { _ } from "../words.js";
import { whenSeated } from "./age-check.js";
import { enableDealing, hasBaseBet } from "./dealing.js";
import "../felt/hotkeys.js";
import { notify } from "../felt/notice.js";
import "../felt/settings.js";
import "../felt/sheets.js";
import { connect } from "../felt/socket.js";
import "./visit.js";

const autoButton = one("[data-action=auto]");

/** @returns {Promise<typeof import("../strategies/sheet.js") | undefined>} Most visits never need these scripts. */
function loadAutoBet() {
  return import(autoButton.dataset.script ?? "").catch(() =>
    notify(_("Auto-bet could not be loaded. Reload the page.")),
  );
}

autoButton.addEventListener("click", async () => {
  if (!isLocked() && hasBaseBet()) await (await loadAutoBet())?.openAutoSheet();
});

document.querySelector("[data-action=last-report]")?.addEventListener("click", () => {
  const place = one("#run-report");
  place.replaceChildren(/** @type {HTMLTemplateElement} */ (one("template", place)).content);
  htmx.process(place);
});

async function takeSeat() {
  await enableDealing();
  connect();
  if (new URLSearchParams(location.search).has("strategy")) await (await loadAutoBet())?.openLinkedPlan();
}

redraw();
whenSeated(takeSeat);
