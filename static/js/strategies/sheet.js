/** The auto-bet sheet, a side panel on a wide screen. The server draws its form, its rules and its dry runs. */

import { make, one, setAvailable } from "../dom.js";
import { edit, feltEvents, inWords, isLocked, layout } from "../felt/betting.js";
import { stakeFields } from "../felt/layout.js";
import { notify, waitInSight } from "../felt/notice.js";
import { page } from "../felt/page.js";
import { answerTo, send } from "../felt/requests.js";
import { untilHandshakeEnds } from "../felt/socket.js";
import { prefer, preferenceEvents, preferences, SPEEDS } from "../preferences.js";
import { shownSeedPair } from "../proof/witness/evidence.js";
import { _, ngettext } from "../words.js";
import { addRule, beginDrafts, bringBack, customMode, markSafe, setAside, shownRules } from "./drafts.js";
import { playRun } from "./run.js";

const DOUBLE_CLICK_MS = 600;
const DOUBLE_CLICK_PX = 12;
const UNUSABLE = 422;
const NEVER_TWICE = ["delete", "remove", "undo", "replace", "bring-back"];
const NEED_THE_FELT = ["dry-run", "lab", "save", "replace"];
const COMPOSING_KEY_CODE = 229;

/** @type {MouseEvent | undefined} */
let lastClick;
/** @type {Promise<import("../felt/requests.js").Answer> | undefined} */
let loading;
const sheet = /** @type {HTMLDialogElement} */ (one("#auto-sheet"));
const wide = matchMedia("(width >= 1200px) and (height >= 540px)");

/** @returns {Record<string, string>} The part of a plan that is on the felt and not in the form. */
function feltFields() {
  return { ...stakeFields(layout.inPlay), table: page.table, server_seed_hash: shownSeedPair().commitment };
}

/** Remove or cancel the dry run, because the form has changed since it was asked for. */
function dropDryRun() {
  htmx.trigger("[data-auto=dry-run]", "htmx:abort", {});
  one("#dry-run").replaceChildren();
}

/** @param {string} [reason] */
function complain(reason = "") {
  one("#auto-error").textContent = reason;
}

/**
 * @param {Event} event One of htmx's, for a request that has ended.
 * @returns {boolean} True if the server asks for a reload, as it does when the page's player is no longer signed in.
 */
function hasSignInEnded(event) {
  return /** @type {CustomEvent} */ (event).detail.xhr.getResponseHeader("HX-Refresh") === "true";
}

/** @type {Record<string, ((button: HTMLElement) => unknown) | undefined>} The buttons that send no htmx request. */
const ACTIONS = {
  "add-rule"() {
    const rules = one("#rules");
    const most = Number(rules.dataset.max);
    if (rules.children.length >= most) {
      return complain(
        ngettext("A strategy has at most %(count)s rule.", "A strategy has at most %(count)s rules.", most),
      );
    }
    one("select", addRule()).focus();
  },
  "bring-back"() {
    bringBack();
    one("#strategy-status").replaceChildren();
    one("[data-auto=add-rule]").focus();
  },
  "move-up"(button) {
    const rule = button.closest(".rule");
    if (rule?.previousElementSibling) rule.after(rule.previousElementSibling);
  },
  remove(button) {
    button.closest(".rule")?.remove();
    one("[data-auto=add-rule]").focus();
  },
  async start() {
    await waitInSight(untilHandshakeEnds());
    if (!sheet.open || isLocked()) return;
    const typed = /** @type {string[][]} */ ([...new FormData(one("#auto-form"))]);
    const fields = new URLSearchParams([...typed, ...Object.entries(feltFields())]);
    complain(await playRun(fields, makeWay));
    one("#auto-body").inert = false;
  },
};

/**
 * The first click may remove a row, and the second would land on the row that takes its place.
 * @param {MouseEvent} click
 * @returns {boolean} It compares time and place, because Safari on a phone does not count taps.
 */
function isSecondOfDoubleClick(click) {
  const last = lastClick;
  lastClick = click;
  if (!last || !click.detail || click.timeStamp - last.timeStamp > DOUBLE_CLICK_MS) return false;
  return Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < DOUBLE_CLICK_PX;
}

sheet.addEventListener(
  "click",
  (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button?.form) return;
    const action = button.dataset.auto ?? button.name;
    if (NEVER_TWICE.includes(action) && isSecondOfDoubleClick(event)) return event.stopPropagation();
    complain();
    if (!["save", "replace", "dry-run"].includes(action)) dropDryRun();
    ACTIONS[action]?.(button);
  },
  { capture: true }, // This runs before htmx hears of the click.
);
sheet.addEventListener("input", (event) => {
  const field = /** @type {HTMLSelectElement} */ (event.target);
  if (field.id === "auto-speed") prefer({ speed: SPEEDS[field.selectedIndex] });
  else dropDryRun();
});
sheet.addEventListener("htmx:configRequest", (event) => {
  if (
    event.target instanceof HTMLButtonElement &&
    NEED_THE_FELT.includes(event.target.dataset.auto ?? event.target.name)
  ) {
    Object.assign(/** @type {CustomEvent} */ (event).detail.parameters, feltFields());
  }
});
sheet.addEventListener("htmx:beforeOnLoad", (event) => {
  // The page is about to give way to the lab, and Back should find the plan as it was.
  const planLink = /** @type {CustomEvent} */ (event).detail.xhr.getResponseHeader("Ganbate-Plan");
  if (planLink) history.replaceState(null, "", planLink);
  // htmx would reload the page, which loses what was typed and explains nothing.
  if (event.target instanceof HTMLButtonElement && hasSignInEnded(event)) event.preventDefault();
});
sheet.addEventListener("htmx:beforeSend", async (event) => {
  const button = event.target;
  if (!(button instanceof HTMLButtonElement)) return;
  const isDryRun = button.dataset.auto === "dry-run";
  if (isDryRun) one("#dry-run").textContent = _("Playing pretend runs…");
  const sentRules = shownRules();
  const answer = await answerTo(event);
  if (isDryRun && !one("#dry-run").hasChildNodes()) return;
  if (answer.status !== 200) {
    const hasEnded = hasSignInEnded(event);
    if (isDryRun) dropDryRun();
    return complain(hasEnded ? _("Your sign-in has ended, so nothing was done. Reload the page.") : answer.complaint);
  }
  if (isDryRun) one("#dry-run").scrollIntoView({ block: "nearest" });
  else if (button.dataset.auto !== "lab") followSavedList(button, sentRules);
});
sheet.addEventListener("htmx:oobBeforeSwap", (event) => event.target === one("#rules") && setAside());
sheet.addEventListener("htmx:oobAfterSwap", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.target === one("#rules")) markSafe(shownRules());
});

/**
 * Show what came of Save, Load, Delete, Replace or Undo.
 * @param {HTMLButtonElement} button
 * @param {string} sentRules The editor's rules when it was pressed.
 */
function followSavedList(button, sentRules) {
  const action = button.dataset.auto ?? button.name;
  const name = /** @type {HTMLInputElement} */ (one("#strategy-name"));
  const status = one("#strategy-status");
  if (action === "load") {
    name.value = button.value;
    customMode().checked = true;
  } else if (action === "undo" || (action === "delete" && button.value === name.value)) markSafe("");
  else if (action !== "delete" && customMode().checked && !status.querySelector("[name=replace]")) markSafe(sentRules);
  if (action !== "save") one(`[data-auto=${action === "load" ? "add-rule" : "save"}]`).focus({ preventScroll: true });
  status.scrollIntoView({ block: "nearest" });
}

sheet.addEventListener("keydown", (event) => {
  // The Enter that ends a word in an input method is not a request to save. Safari marks it only by its code.
  const isEnter = event.key === "Enter" && !event.isComposing && event.keyCode !== COMPOSING_KEY_CODE;
  if (isEnter && /** @type {Element} */ (event.target).id === "strategy-name") one("[data-auto=save]").click();
});
sheet.addEventListener("keydown", (event) => event.key === "Escape" && sheet.close());

/** Update the base bet's text and the Start button, since the felt can change while the side panel is open. */
function followFelt() {
  if (!document.querySelector("#auto-form")) return;
  setAvailable(one("[data-auto=start]"), !isLocked());
  const base = one("#auto-base");
  const words = inWords(layout.inPlay) || _("no chips");
  if (isLocked() || words === base.textContent) return;
  base.textContent = words;
  dropDryRun();
  complain();
}

/** Make way for a run. The side panel stays, but frozen, because a change to it would not reach the run. */
function makeWay() {
  if (wide.matches) one("#auto-body").inert = true;
  else sheet.close();
}

function showSpeed() {
  const field = /** @type {HTMLSelectElement | null} */ (document.querySelector("#auto-speed"));
  if (field) field.value = preferences.speed === "step" ? "normal" : preferences.speed;
}

/**
 * Fetch the form, unless it is here or on its way. A second answer would wipe out what has been typed into the first.
 * @param {Record<string, string>} [plan] The fields of a link, with which the server fills the form in.
 * @returns {Promise<import("../felt/requests.js").Answer>}
 */
async function loadForm(plan) {
  loading ??= send(one("#auto-body"), plan);
  const answer = await loading;
  if (answer.status !== 200) {
    loading = undefined;
    one("#auto-body").replaceChildren(answer.complaint);
  }
  return answer;
}

export async function openAutoSheet() {
  if (sheet.open) sheet.focus();
  else if (wide.matches) sheet.show();
  else sheet.showModal();
  if ((await loadForm()).status !== 200) return;
  showSpeed();
  followFelt();
  dropDryRun();
  complain();
  beginDrafts();
}

/** Lay out the plan of a "Play this" link, and start nothing. Then take it out of the address. */
export async function openLinkedPlan() {
  if (document.querySelector("[data-barred]")) return;
  const link = Object.fromEntries(new URLSearchParams(location.search));
  const { status, complaint } = await waitInSight(loadForm({ ...link, table: page.table }));
  if (status !== 200 && status !== UNUSABLE) return notify(_("The link’s plan could not be loaded. Reload the page."));
  history.replaceState(null, "", location.pathname);
  if (status === UNUSABLE) {
    one("#auto-body").replaceChildren(_("Loading…"));
    return notify(_("The link’s plan cannot be used. %(reason)s", { reason: complaint }));
  }
  // On a slow link the player may have begun a deal by now. The Auto button will then open the form.
  if (isLocked()) return;
  await openAutoSheet();
  sheet.focus();
  const { stakes } = one("#auto-form").dataset;
  if (stakes) edit(() => layout.replace(JSON.parse(stakes)), complain);
}

document.head.append(make("link", { rel: "stylesheet", href: one("#auto-body").dataset.styles ?? "" }));
feltEvents.addEventListener("change", followFelt);
preferenceEvents.addEventListener("change", showSpeed);
wide.addEventListener("change", () => {
  if (!sheet.open) return;
  sheet.close();
  if (!isLocked()) void openAutoSheet();
});
