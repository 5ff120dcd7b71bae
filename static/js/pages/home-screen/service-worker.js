/**
 * Shows a plain page when a navigation fails for want of network. It keeps that page and the offline verifier, and
 * nothing else. Its own address names the release and the language, and says whether to keep the verifier.
 */

/** @typedef {{request: Request, respondWith(answer: Promise<Response>): void, waitUntil(work: Promise<unknown>): void}} WorkerEvent */
/** @typedef {{addEventListener(type: string, listener: (event: WorkerEvent) => void): void, skipWaiting(): Promise<void>}} WorkerScope */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const asked = new URLSearchParams(location.search);
const CACHE_PREFIX = "ganbate?";
const CACHE = CACHE_PREFIX + asked;
const VERIFIER = "/verify/offline";
const NO_NETWORK = asked.has("verifier") ? "/no-network?verifier" : "/no-network";
// A download can outlast a worker, which browsers stop when it seems idle.
const DOWNLOADS = /\/export$|^\/account\/data$/;

worker.addEventListener("install", (event) => {
  const pages = asked.has("verifier") ? [NO_NETWORK, VERIFIER] : [NO_NETWORK];
  event.waitUntil(Promise.all(pages.map(keep)).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(dropOtherCaches()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode !== "navigate") return;
  // Forms and downloads are left to the browser, unless it knows that they cannot get through.
  const isPage = request.method === "GET" && !DOWNLOADS.test(new URL(request.url).pathname);
  if (isPage || !navigator.onLine) event.respondWith(fetch(request).catch(() => standIn(request)));
});

/** @param {string} url It is fetched without cookies, so the answer can hold nothing of a player's. */
async function keep(url) {
  const headers = { "Accept-Language": asked.get("language") ?? "" };
  const answer = await fetch(url, { credentials: "omit", redirect: "error", headers });
  if (!answer.ok) throw new Error(`${url} answered ${answer.status}`);
  // The site's headers would make the verifier a download. It carries a policy of its own.
  const page = new Response(await answer.blob(), { headers: { "Content-Type": "text/html; charset=utf-8" } });
  await (await caches.open(CACHE)).put(url, page);
}

async function dropOtherCaches() {
  for (const name of await caches.keys())
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
}

/** @type {(request: Request) => Promise<Response>} */
async function standIn(request) {
  // Redirect a failed post to its form's page, so that trying again posts nothing.
  if (request.method !== "GET") return Response.redirect(request.referrer || "/", 303);
  const cache = await caches.open(CACHE);
  const verifier = new URL(request.url).pathname === VERIFIER && (await cache.match(VERIFIER));
  return verifier || (await cache.match(NO_NETWORK)) || Response.error();
}
