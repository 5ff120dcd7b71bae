/** Copy buttons. Each holds its text in `data-copy`, which a browser's page translation leaves alone. */

import { all, make } from "./dom.js";
import { _ } from "./words.js";

const SHOWN_MS = 2000;

const announcer = make("div", { class: "unseen", "aria-live": "polite" });
document.body.append(announcer);

/**
 * Copy with `execCommand`, because `navigator.clipboard` is missing on plain HTTP.
 * @param {string} text
 * @param {Element} place Where to put the text for a moment. Nothing behind an open dialog can be selected.
 * @returns {boolean} Whether the browser allowed it.
 */
function copy(text, place) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  // WebKit copies only if something is selected.
  const selected = make("span", { class: "unseen" }, text);
  place.append(selected);
  getSelection()?.selectAllChildren(selected);
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  selected.remove();
  return copied;
}

for (const button of all("[data-copy]")) {
  let timer = 0;
  button.addEventListener("click", () => {
    const copied = copy(button.dataset.copy ?? "", button.closest("dialog") ?? document.body);
    button.dataset.outcome = copied ? _("Copied") : _("Not copied");
    button.classList.toggle("copied", copied);
    announcer.textContent = copied
      ? _("Copied.")
      : _("The browser would not copy. Select the text and copy it yourself.");
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      delete button.dataset.outcome;
      button.classList.remove("copied");
      announcer.textContent = "";
    }, SHOWN_MS);
  });
}
