/** The builder's own buttons. Without scripts each sends the form, and the server makes the same change. */

import { all, one, setAvailable } from "../../dom.js";
import { refreshPreview } from "./preview.js";

const DOUBLE_CLICK_MS = 500;

const builder = one("#builder");
const form = /** @type {HTMLFormElement} */ (builder.closest("form"));
let removedAt = -Infinity;

/**
 * @param {HTMLElement} list Its template has its id, after "new-".
 * @returns {Element | undefined} The new row, unless the list is full.
 */
function addRow(list) {
  if (list.children.length >= Number(list.dataset.max)) return undefined;
  list.append(/** @type {HTMLTemplateElement} */ (one(`#new-${list.id}`)).content.cloneNode(true));
  return list.lastElementChild ?? undefined;
}

/** @type {Record<string, (row: Element | null, click: MouseEvent) => unknown>} */
const EDITS = {
  "add-rule": () => addRow(one("#rules"))?.querySelector("select")?.focus(),
  "add-pattern": () => addRow(one("#patterns"))?.querySelector("input")?.focus(),
  "move-up": (row) => row?.previousElementSibling && row.after(row.previousElementSibling),
  remove(row, click) {
    // The second click of a double click would land on the row that has taken this one's place.
    if (click.detail && click.timeStamp - removedAt < DOUBLE_CLICK_MS) return;
    removedAt = click.timeStamp;
    row?.remove();
    one("[value=add-rule]").focus();
  },
  "next-shoe"() {
    const number = /** @type {HTMLInputElement} */ (one("[name=preview_shoe]"));
    number.value = String(Number(number.value) + 1);
  },
  show() {},
};

/** @param {Element} field */
function hasChanged(field) {
  if (field instanceof HTMLSelectElement) {
    return field.value !== /** @type {HTMLOptionElement} */ (field.querySelector("[selected]") ?? field[0]).value;
  }
  const { type, checked, defaultChecked, value, defaultValue } = /** @type {HTMLInputElement} */ (field);
  return type === "checkbox" ? checked !== defaultChecked : value !== defaultValue;
}

function showRoomLeft() {
  for (const button of all("[data-adds-to]")) {
    const list = one(`#${button.dataset.addsTo}`);
    setAvailable(button, list.children.length < Number(list.dataset.max));
  }
}

form.addEventListener("click", (click) => {
  const button = /** @type {Element} */ (click.target).closest("button");
  if (button?.name !== "edit") return;
  click.preventDefault();
  const edit = button.value.split(" ")[0] ?? "";
  EDITS[edit]?.(button.closest("li"), click);
  showRoomLeft();
  if (builder.contains(button)) builder.dispatchEvent(new Event("input", { bubbles: true }));
  else refreshPreview();
});
// Fields change with no event if the browser restores them on Back, or if they are filled in before this script comes.
window.addEventListener("pageshow", () => {
  if (all("input, select", builder).some(hasChanged)) builder.dispatchEvent(new Event("input", { bubbles: true }));
});
form.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.closest("#builder, [name=table]")) refreshPreview();
});
showRoomLeft();
