/** The list of the scoreboard's shoes, and the ways to take them elsewhere. */

import "../../copy.js";
import { all, make, one } from "../../dom.js";
import { _, ngettext } from "../../words.js";

const [list, deleted, toLab] = [one("#kept"), one("#deleted"), one("#to-lab")];
const started = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
/** @type {HTMLInputElement} */
const text = one("[name=shoes]");

/**
 * @param {import("./notebook.js").Notebook} notebook
 * @param {() => void} changed It is called after a shoe has been opened, deleted or brought back.
 */
export function showKept(notebook, changed) {
  text.value = notebook.text;
  one("[data-copy]").dataset.copy = text.value;
  for (const button of all("[data-needs-shoes]")) button.toggleAttribute("disabled", !text.value);

  /** @param {number} id */
  const reopen = (id) => {
    notebook.reopen(id);
    changed();
    scrollTo(0, 0);
    one("[data-winner]").focus({ preventScroll: true });
  };
  /** @param {number} id */
  const remove = (id) => {
    const shoe = notebook.remove(id);
    changed();
    if (!shoe) return;
    const bringBack = one("button", deleted);
    bringBack.onclick = () => {
      notebook.restore(shoe);
      deleted.hidden = true;
      changed();
    };
    deleted.hidden = false;
    bringBack.focus();
  };

  const rows = notebook.shoes.flatMap((shoe, place) => {
    if (!shoe.hands.length) return [];
    const name = _("Shoe %(number)s", { number: place + 1 });
    const facts = `${ngettext("%(count)s hand", "%(count)s hands", shoe.hands.length)} · ${started.format(shoe.id)}`;
    const opener = make("button", { type: "button" }, make("b", {}, name), make("small", {}, facts));
    opener.append(make("code", { translate: "no", "aria-hidden": "true" }, shoe.hands.join(" ")));
    opener.ariaCurrent = String(shoe === notebook.open);
    opener.addEventListener("click", () => reopen(shoe.id));
    const label = _("Delete %(name)s", { name });
    const remover = make("button", { type: "button", class: "button", "aria-label": label }, _("Delete"));
    // The second click of a double click would fall on the row that has moved into this one's place.
    remover.addEventListener("click", (event) => event.detail < 2 && remove(shoe.id));
    return make("li", {}, opener, remover);
  });
  list.replaceChildren(...rows.reverse());
}

one("#download").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([text.value], { type: "text/plain" }));
  make("a", { href, download: `ganbate-shoes-${new Date().toISOString().slice(0, 10)}.txt` }).click();
});

toLab.addEventListener("submit", (event) => {
  one("#no-network").hidden = navigator.onLine;
  if (!navigator.onLine) event.preventDefault();
});
