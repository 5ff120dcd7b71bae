/** Shows an error beside the field if an import is too large. The server could only answer with an error page. */

import { all } from "../dom.js";

for (const field of /** @type {HTMLInputElement[]} */ (all("[data-max-bytes]"))) {
  field.addEventListener("input", () => {
    // A form sends each line break as two bytes.
    const { size } = field.files?.[0] ?? new Blob([field.value.replaceAll("\n", "\r\n")]);
    const complaint = size > Number(field.dataset.maxBytes) ? (field.dataset.tooLarge ?? "") : "";
    field.setCustomValidity(complaint);
    field.setAttribute("aria-invalid", String(Boolean(complaint)));
    field.parentElement?.querySelector(".error")?.replaceChildren(complaint);
  });
}
