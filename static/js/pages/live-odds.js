/** Keeps the open panel of live odds at the hand that the felt shows, so that it never tells a result early. */

import { one } from "../dom.js";

const TIMEOUT_MS = 15_000;
const panel = /** @type {HTMLDetailsElement} */ (one("#live-odds"));
const figures = one("#live-odds-figures");
const trouble = one("#live-odds-trouble");
let shownAddress = "";
let isFetching = false;

/** @returns {string} */
function wantedAddress() {
  const { number, hand, unseen } = JSON.parse(one(".felt").dataset.shoe ?? "");
  return `${panel.dataset.address}?${new URLSearchParams({ number, hand, unseen })}`;
}

/** @param {string} address */
async function show(address) {
  const answer = await fetch(address, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!answer.ok) throw new Error(`The odds were refused (${answer.status})`);
  figures.innerHTML = await answer.text();
  shownAddress = address;
}

/** Only one request is out at a time, because a fast run moves the shoe on sooner than an answer can come. */
async function catchUp() {
  if (isFetching) return;
  isFetching = true;
  trouble.hidden = true;
  figures.ariaBusy = "true";
  try {
    while (panel.open && shownAddress !== wantedAddress()) await show(wantedAddress());
  } catch {
    // An earlier hand's odds must not pass for this one's.
    figures.replaceChildren();
    shownAddress = "";
    trouble.hidden = false;
  }
  figures.ariaBusy = "false";
  isFetching = false;
}

panel.addEventListener("toggle", catchUp);
document.addEventListener("shoe", catchUp);
window.addEventListener("online", catchUp);
one("button", trouble).addEventListener("click", catchUp);
one("#open-live-odds").addEventListener("click", () => {
  /** @type {HTMLDialogElement} */ (one("#odds-sheet")).close();
  panel.open = true;
  one("summary", panel).focus();
  void catchUp().then(() => panel.scrollIntoView({ block: "nearest" }));
});
void catchUp();
