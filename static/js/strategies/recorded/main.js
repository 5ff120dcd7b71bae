/** Reads the shoes as they are entered, and tests the system on them, without leaving the page. */

import { all, make, one } from "../../dom.js";
import { _ } from "../../words.js";
import { refreshPreview, shortFields } from "../lab/preview.js";
import { keepShoes, restoreShoes } from "./kept.js";

/** @typedef {"read" | "figures" | "test"} Goal */

const TYPING_PAUSE_MS = 900;

/** @type {HTMLFormElement} */
const form = one("#own-shoes");
/** @type {HTMLInputElement} */
const upload = one("[name=shoes_file]");
const [shoes, read, results, outdated] = [one("#shoes"), one("#shoes-read"), one("#results"), one("#outdated")];
let sending = new AbortController();
let timer = 0;

/**
 * @param {Goal} goal
 * @returns {Promise<Document | string>} The parts of the page to replace, or why none came.
 */
async function partsFor(goal) {
  const fields = new FormData(form);
  // Only the chosen kind of shoes is sent, since two large ones together would pass the limit.
  if (fields.get("source") !== "text") fields.delete("shoes");
  if (fields.get("source") !== "file") fields.delete("shoes_file");
  if (fields.get("source") !== "file" || upload.value) fields.delete("packed_shoes");
  if (new Blob([fields.get("shoes") ?? fields.get("shoes_file") ?? ""]).size > Number(shoes.dataset.maxBytes)) {
    return shoes.dataset.tooLarge ?? "";
  }
  fields.set("go", goal);
  const request = { method: "POST", body: fields, headers: { "HX-Request": "true" }, signal: sending.signal };
  try {
    const answer = await fetch(location.pathname, request);
    const text = await answer.text();
    if (answer.headers.get("Content-Type")?.startsWith("text/plain")) return text;
    const parts = new DOMParser().parseFromString(text, "text/html");
    if (fields.get("source") !== "file") parts.getElementById("kept-file")?.remove();
    return parts.getElementById("shoes-read") ? parts : _("The lab cannot be reached.");
  } catch {
    return _("The lab cannot be reached.");
  }
}

/** @type {(message: string) => HTMLElement} */
const error = (message) => make("p", { class: "error", role: "alert" }, message);

/**
 * Send the form, and show the answer unless the form has been sent or changed since.
 * @param {Goal} goal
 * @param {Element} place It shows why no answer came, if none does.
 * @returns {Promise<boolean>} Whether this request was still the latest when it ended.
 */
async function send(goal, place) {
  const { signal } = sending;
  const parts = await partsFor(goal);
  if (signal.aborted) return false;
  stopSending();
  if (typeof parts === "string") place.replaceChildren(error(parts));
  else show(parts);
  return true;
}

/** @param {number} afterMs */
function readShoes(afterMs) {
  stopSending();
  read.setAttribute("aria-busy", "true");
  timer = window.setTimeout(() => send("read", read), afterMs);
}

async function testSystem() {
  stopSending();
  results.replaceChildren();
  showOutdated(false);
  one("#testing").hidden = false;
  one("#testing").scrollIntoView({ block: "nearest" });
  if (!(await send("figures", results))) return;
  one("#outcome").focus({ preventScroll: true });
  results.scrollIntoView();
  // With many shoes, their own figures come first and the comparison with fair ones follows.
  const comparing = results.querySelector("#comparing");
  if (comparing) await send("test", comparing);
}

function stopSending() {
  clearTimeout(timer);
  sending.abort();
  sending = new AbortController();
  read.removeAttribute("aria-busy");
  one("#testing").hidden = true;
}

/** @param {Document} parts */
function show(parts) {
  const wasAnswering = read.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  if (parts.getElementById("kept-file")) upload.value = "";
  for (const part of [...parts.body.children]) one(`#${part.id}`).replaceChildren(...part.childNodes);
  if (wasAnswering) all(`[name=${wasAnswering}]:checked`)[0]?.focus();
  keepInAddress();
  refreshPreview();
}

/** Put the system in the address, so that a reload finds it. */
function keepInAddress() {
  const query = results.querySelector("[data-query]")?.getAttribute("data-query");
  if (query) history.replaceState(null, "", `?${query}`);
}

/** @param {boolean} isOutdated The CSV is made from the form, so it is offered only while it would match. */
function showOutdated(isOutdated) {
  outdated.hidden = !isOutdated;
  for (const button of all("[value=csv]")) button.toggleAttribute("disabled", isOutdated);
}

form.addEventListener("input", ({ target }) => {
  showOutdated(Boolean(results.querySelector("[data-answer]")));
  results.querySelector("#comparing")?.remove();
  if (target instanceof Element && shoes.contains(target)) readShoes(target.matches("textarea") ? TYPING_PAUSE_MS : 0);
  // A test that is under way would answer for the system as it was.
  else if (!read.hasAttribute("aria-busy")) stopSending();
});

form.addEventListener("submit", (event) => {
  const name = event.submitter?.getAttribute("name");
  const goal = name === "go" ? event.submitter?.getAttribute("value") : name || "test";
  if (goal === "test") {
    event.preventDefault();
    void testSystem();
  } else if (goal === "simulated" || goal === "save") {
    event.preventDefault();
    const address = `${location.pathname}?${shortFields()}`;
    history.replaceState(null, "", `${address}&edit=show`);
    // Shoes that are too many to keep stay open in this tab.
    window.open(`${address}&go=${goal}`, keepShoes(form) ? "_self" : "_blank");
  }
});

document.addEventListener("visibilitychange", () => keepShoes(form));
window.addEventListener("pagehide", () => keepShoes(form));
keepInAddress();
if (shoes.hasAttribute("data-is-empty") && restoreShoes()) readShoes(0);
