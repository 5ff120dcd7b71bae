/**
 * Keeps the scoreboard and its files, so that it opens without a network. It controls no other page. Each time that
 * the page is opened, it sends its language, and the worker fetches a fresh copy and answers once that is kept.
 */

/** @typedef {{data: string, source: {postMessage(message: string): void}}} PageMessage */
/** @typedef {PageMessage & {request: Request, respondWith(answer: Promise<Response>): void, waitUntil(work: Promise<unknown>): void}} WorkerEvent */
/** @typedef {{addEventListener(type: string, listener: (event: WorkerEvent) => void): void, skipWaiting(): Promise<void>}} WorkerScope */

const scope = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const STORE = "ganbate.scoreboard";
const PAGE = "/scoreboard";
// These are the page's styles, scripts and pictures. Each has a hash in its address, so a kept one is never stale.
const FILE = /(?:href="(?=\/static\/)|src=")([^"#]+)/g;
// A weak signal is worse than none, so the kept page is shown after this long.
const PATIENCE_MS = 3000;

scope.addEventListener("install", (event) => event.waitUntil(scope.skipWaiting()));

scope.addEventListener("message", (event) => {
  const { data, source } = event;
  // Without a network the last copy stands.
  const kept = keepPage(data).catch(() => {});
  event.waitUntil(kept.then(keptPage).then((page) => page && source.postMessage("kept")));
});

scope.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET") event.respondWith(request.mode === "navigate" ? pageFor(request) : fileFor(request));
});

/** @param {string} language The page is fetched without cookies, so the copy can hold nothing of a player's. */
async function keepPage(language) {
  const answer = await fetch(PAGE, { credentials: "omit", headers: { "Accept-Language": language } });
  if (!answer.ok) return;
  const found = (await answer.clone().text()).matchAll(FILE);
  const files = new Set(Array.from(found, (match) => new URL(match[1].replaceAll("&amp;", "&"), answer.url).href));
  const store = await caches.open(STORE);
  const had = (await store.keys()).map((request) => request.url);
  // The page is replaced only once all its files are there, and the old files go only after that.
  await store.addAll([...files].filter((url) => !had.includes(url)));
  await store.put(PAGE, answer);
  for (const url of had) if (!files.has(url) && url !== answer.url) await store.delete(url, { ignoreVary: true });
}

function keptPage() {
  return caches.match(PAGE, { cacheName: STORE, ignoreVary: true });
}

/** @type {(request: Request) => Promise<Response>} */
async function pageFor(request) {
  const kept = await keptPage();
  if (!kept) return fetch(request);
  const fresh = fetch(request).then((answer) => (answer.status < 500 ? answer : kept));
  return Promise.race([fresh.catch(() => kept), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

/** @type {(request: Request) => Promise<Response>} */
async function fileFor(request) {
  return (await caches.match(request, { cacheName: STORE, ignoreVary: true })) ?? fetch(request);
}
