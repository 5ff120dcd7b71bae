/** Has a service worker keep the scoreboard. Browsers allow one only on HTTPS and on localhost. */

import { one } from "../../dom.js";

export async function keepForOffline() {
  if (!("serviceWorker" in navigator)) return;
  const { worker = "", language } = one(".scoring").dataset;
  navigator.serviceWorker.onmessage = () => {
    one("#works-offline").hidden = false;
  };
  // A browser may refuse, as some do in private windows, and the page works as well without.
  const registration = await navigator.serviceWorker.register(worker, { scope: location.pathname }).catch(() => {});
  if (registration) (registration.installing ?? registration.active)?.postMessage(language);
}
