/** Keeps the rule editor's unsaved rules when Load takes their place, and when the tab leaves the table. */

import { all, one } from "../dom.js";
import { page } from "../felt/page.js";
import { load, save } from "../storage.js";

/** @typedef {{rules: string, name: string}} Draft `rules` has a line for each rule, with tabs between its fields. */

const KEY = `ganbate.unsaved-rules.${page.owner}`;

/** @type {Draft[]} Unsaved rules that are not in the editor, with the latest last. */
let aside = [];
/** The editor's rules as they were when last saved or loaded. */
let safeRules = "";
let hasBegun = false;

const nameField = () => /** @type {HTMLInputElement} */ (one("#strategy-name"));
export const customMode = () => /** @type {HTMLInputElement} */ (one("[name=mode][value=custom]"));
const fieldsOf = (/** @type {Element} */ rule) => /** @type {HTMLInputElement[]} */ (all("input, select", rule));

export function shownRules() {
  const values = all("#rules .rule").map((rule) => fieldsOf(rule).map((field) => field.value.replaceAll("\t", " ")));
  return values.map((rule) => rule.join("\t")).join("\n");
}

/** @returns {Element} The rule, which is now the editor's last. */
export function addRule() {
  one("#rules").append(/** @type {HTMLTemplateElement} */ (one("#new-rule")).content.cloneNode(true));
  return one("#rules .rule:last-child");
}

/** @returns {Draft[]} The editor's rules, if they are unsaved. */
function unsaved() {
  const rules = shownRules();
  return [safeRules, ""].includes(rules) ? [] : [{ rules, name: nameField().value }];
}

/** @param {Draft[]} drafts */
function keepAside(drafts) {
  aside = drafts;
  one("[data-auto=bring-back]").hidden = !aside.length;
}

/** @param {string} rules The rules that are saved on the server, or "" if the editor's are not. */
export function markSafe(rules) {
  safeRules = rules;
  keepAside(aside.filter((draft) => draft.rules !== rules));
}

export function setAside() {
  keepAside([...aside, ...unsaved()]);
}

/** Put the latest draft back in the editor. Unsaved rules that are there go to the back of the queue. */
export function bringBack() {
  const draft = aside.pop();
  if (!draft) return;
  keepAside([...unsaved(), ...aside]);
  one("#rules").replaceChildren();
  for (const line of draft.rules.split("\n")) {
    const values = line.split("\t");
    for (const [place, field] of fieldsOf(addRule()).entries()) field.value = values[place] ?? "";
  }
  nameField().value = draft.name;
}

/**
 * @param {unknown} stored It may be damaged.
 * @returns {Draft[]}
 */
function draftsIn(stored) {
  return [stored]
    .flat()
    .filter((each) => typeof Object(each).rules === "string")
    .map(Object);
}

/** Restore this tab's unsaved rules, once the form has loaded. Rules from a link keep their place in the editor. */
export function beginDrafts() {
  if (hasBegun) return;
  hasBegun = true;
  safeRules = shownRules();
  const left = Object(load(KEY, "sessionStorage"));
  const drafts = [...draftsIn(left.aside), ...draftsIn(left.shown)];
  keepAside(drafts.filter((draft) => draft.rules !== safeRules));
  if (aside.length < drafts.length) safeRules = "";
  else if (draftsIn(left.shown).length && !one("#auto-form").dataset.stakes) {
    bringBack();
    customMode().checked ||= left.isCustom;
  }
  addEventListener("pagehide", () => {
    save(KEY, { aside, shown: unsaved(), isCustom: customMode().checked }, "sessionStorage");
  });
}
