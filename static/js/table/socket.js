/** The WebSocket, which reconnects by itself. The server answers each message once, in order. */

import { page } from "./page.js";

/**
 * @typedef {object} Reply
 * @property {"update" | "dealt" | "stopped" | "refused" | "lost"} type "lost" is made here, when the socket is down.
 * @property {string} [html]
 * @property {string} [detail]
 * @property {string} [token] Of the run.
 * @property {number} [cursor]
 * @property {import("../witness/notebook.js").SeenDeal[]} [unshown]
 * @property {import("../roads/beads.js").Bead[]} [beads]
 * @property {import("./layout.js").Stakes} [stakes]
 */

const SIGNED_OUT = 4401;
const TOO_MANY_SOCKETS = 4409;
const ANSWER_WITHIN_MS = 15_000;
const MAX_RETRY_MS = 8000;

/** Fires "open", "changed" (whose `detail` is the cause), "signed-out" and "crowded". */
export const socketEvents = new EventTarget();
/** @type {WebSocket | undefined} */
let socket;
/** @type {((reply: Reply) => void)[]} */
const waiting = [];
let failures = 0;
let refusals = 0;
/** @type {number | undefined} */
let lastCode;

export function connect() {
  const url = new URL(page.urls.socket, location.href.replace(/^http/, "ws"));
  url.search = String(new URLSearchParams({ table: page.table, owner: page.owner }));
  socket = new WebSocket(url);
  socket.onopen = () => socketEvents.dispatchEvent(new Event("open"));
  socket.onclose = (event) => dropped(event.code);
  socket.onmessage = (event) => {
    failures = refusals = 0;
    const message = JSON.parse(event.data);
    if (message.type === "changed") socketEvents.dispatchEvent(new CustomEvent("changed", { detail: message.cause }));
    else waiting.shift()?.(message);
  };
}

/** @param {number} [code] */
function dropped(code) {
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = undefined;
  for (const answer of waiting.splice(0)) answer({ type: "lost" });
  if (code === TOO_MANY_SOCKETS && lastCode !== code) socketEvents.dispatchEvent(new Event("crowded"));
  lastCode = code;
  // Signing up renews the session too, and then one more try, with the new cookie, succeeds.
  if (code === SIGNED_OUT && ++refusals > 1) socketEvents.dispatchEvent(new Event("signed-out"));
  else setTimeout(connect, Math.min(500 * 2 ** failures++, MAX_RETRY_MS) * (1 + Math.random() / 2));
}

/**
 * @param {object} message
 * @returns {Promise<Reply>}
 */
export async function ask(message) {
  if (socket?.readyState !== WebSocket.OPEN) return { type: "lost" };
  socket.send(JSON.stringify(message));
  // A connection that has silently gone may take minutes to close.
  const patience = setTimeout(dropped, ANSWER_WITHIN_MS);
  return new Promise((resolve) => waiting.push(resolve)).finally(() => clearTimeout(patience));
}
