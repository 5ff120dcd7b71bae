/** Registers the service worker. Browsers allow one only on HTTPS and on localhost. */

import { load, save } from "../../storage.js";

const PAGES_SEEN = "ganbate.pages-seen";
// The offline verifier is large, so cache it only after two pages, such as a first visit's front page and table.
const PAGES_BEFORE_VERIFIER = 2;

export function registerWorker() {
  const url = document.querySelector("link[rel=manifest]")?.getAttribute("data-worker");
  if (!url || !("serviceWorker" in navigator)) return;
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const seen = isInstalled ? PAGES_BEFORE_VERIFIER : Number(load(PAGES_SEEN)) || 0;
  save(PAGES_SEEN, Math.min(seen + 1, PAGES_BEFORE_VERIFIER));
  const wanted = seen < PAGES_BEFORE_VERIFIER ? url : `${url}&verifier`;
  // A browser may refuse, as some do in private windows, and the site works as well without.
  addEventListener("load", () => navigator.serviceWorker.register(wanted, { updateViaCache: "all" }).catch(() => {}));
}
