/** Keeps the builder's sentence and roads in step with its fields. The server reads the form and plays the shoe. */

import { all, one } from "../../dom.js";

const TYPING_PAUSE_MS = 120;
const PATIENCE_MS = 20_000;

const panel = one("#preview");
const form = /** @type {HTMLFormElement} */ (panel.closest("form"));
/** This counts the form's changes. An answer is shown only if there has been none since it was asked for. */
let changes = 0;
let timer = 0;

/** @returns {URLSearchParams} The form's short fields. A page may keep megabytes of shoes in the same form. */
export function shortFields() {
  const large = all("textarea, [type=file], [data-large]", form).map((field) => field.getAttribute("name"));
  const fields = [...new FormData(form)].filter(([name]) => ![...large, "csrfmiddlewaretoken"].includes(name));
  return new URLSearchParams(/** @type {string[][]} */ (fields));
}

export function refreshPreview() {
  const change = ++changes;
  panel.setAttribute("aria-busy", "true");
  clearTimeout(timer);
  timer = window.setTimeout(async () => {
    const markup = await fetchPreview();
    if (change !== changes) return;
    show(markup ?? one("#preview-trouble").innerHTML);
    panel.removeAttribute("aria-busy");
  }, TYPING_PAUSE_MS);
}

/** @returns {Promise<string | undefined>} Nothing if no preview came. */
async function fetchPreview() {
  try {
    const answer = await fetch(`${panel.dataset.address}?${shortFields()}`, {
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return answer.ok ? await answer.text() : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} markup */
function show(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  // The two parts stay in the page, so that a screen reader announces the new sentence.
  const wasOpen = Boolean(panel.querySelector("details[open]"));
  for (const part of ["#reading", "#played"]) one(part).replaceChildren(...one(part, template.content).childNodes);
  panel.querySelector("details")?.toggleAttribute("open", wasOpen);
  for (const slot of all("#builder [data-error-of], [data-error-of=table]")) {
    const problem = panel.querySelector(`[data-problem="${slot.dataset.errorOf}"]`)?.textContent ?? "";
    slot.textContent = problem;
    document.getElementById(`id_${slot.dataset.errorOf}`)?.setAttribute("aria-invalid", String(Boolean(problem)));
  }
}

window.addEventListener("online", refreshPreview);
