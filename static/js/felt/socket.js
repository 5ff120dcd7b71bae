/** The WebSocket, which reconnects by itself. The server answers each message once, in order. */

import { one } from "../dom.js";
import { page } from "./page.js";

/**
 * @typedef {object} Reply
 * @property {"update" | "dealt" | "stopped" | "refused" | "lost" | "unreadable"} type The browser makes the last two:
 *   "lost" when the socket is down, and "unreadable" for an answer that no honest server would send.
 * @property {string} [html]
 * @property {string} [detail] For "lost", how the socket's run ended, if the server said so as it closed.
 * @property {string} [turnedAway] For "lost", why the server shut the player out. It did not act on the message.
 * @property {number} [cursor]
 * @property {boolean} [whole]
 * @property {import("../proof/witness/notebook.js").SeenDeal[]} [unshown]
 * @property {number[]} [balances] The cents after each deal of a step.
 * @property {import("./roads/beads.js").Bead[]} [beads]
 * @property {import("./layout.js").Stakes} [stakes]
 */

const TOO_MANY_SOCKETS = 4409;
const ANSWER_WITHIN_MS = 15_000;
const MAX_RETRY_MS = 4000;
const PUSHES = ["room", "reaction", "cue", "peel"];

/**
 * Fires "open", "close", "changed" with its cause, "crowded", a room's pushes by their type, and "turned-away" with the
 * reason or, once let in, with none.
 */
export const socketEvents = new EventTarget();
/** @type {Connection | undefined} */
let current;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retryTimer;
let failures = 0;
let refusals = 0;
let isRefusedForGood = false;
/** Whether the server has turned this page away for good. */
export const isOver = () => isRefusedForGood;
/** @type {number | undefined} */
let lastCode;

/** @type {(type: string, detail?: unknown) => void} */
const fire = (type, detail) => void socketEvents.dispatchEvent(new CustomEvent(type, { detail }));

/**
 * Treat a "lost" from the server as unreadable. Otherwise it could disguise a refusal as a dropped connection.
 * @param {string} text
 * @returns {any} A message that has a type.
 */
function parse(text) {
  try {
    const message = JSON.parse(text);
    return typeof message.type === "string" && message.type !== "lost" ? message : { type: "unreadable" };
  } catch {
    return { type: "unreadable" };
  }
}

/** One socket, for as long as it lasts. A run belongs to the socket that started it. */
class Connection {
  #socket;
  /** @type {((reply: Reply) => void)[]} */
  #waiting = [];
  /** @type {Reply} The reply to every message that is unanswered when the socket closes. */
  #lost = { type: "lost" };
  /** @type {Promise<unknown>} It resolves when the socket has opened or failed to, or has taken too long over it. */
  handshake;

  constructor() {
    const url = new URL(page.urls.socket, location.href.replace(/^http/, "ws"));
    url.searchParams.set("owner", page.owner);
    url.searchParams.set("language", document.documentElement.lang);
    if (!one(".site-notice").hidden) url.searchParams.set("notice", "1");
    this.#socket = new WebSocket(url);
    this.handshake = new Promise((resolve) => {
      for (const type of ["open", "close"]) this.#socket.addEventListener(type, resolve);
      setTimeout(resolve, ANSWER_WITHIN_MS);
    });
    this.#socket.onopen = () => fire("open");
    this.#socket.onclose = (event) => this.drop(event.code);
    this.#socket.onmessage = (event) => this.#hear(parse(event.data));
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /**
   * @param {object} message
   * @returns {Promise<Reply>}
   */
  async ask(message) {
    if (!this.isOpen) return this.#lost;
    this.#socket.send(JSON.stringify(message));
    // An unanswered message drops the socket, since a dead connection may take minutes to close.
    const patience = setTimeout(() => this.drop(), ANSWER_WITHIN_MS);
    return new Promise((resolve) => this.#waiting.push(resolve)).finally(() => clearTimeout(patience));
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "closing") {
      this.#lost = { type: "lost", detail: message.runEnding, turnedAway: message.detail };
      // The first refusal is not reported: signing up renews the session too, and the next try then succeeds.
      isRefusedForGood = message.final;
      if (++refusals > 1 || isRefusedForGood) fire("turned-away", message.detail);
      return;
    }
    failures = refusals = 0;
    fire("turned-away");
    if (message.type === "changed") fire("changed", message.cause);
    else if (message.type === "notice") {
      one(".site-notice p").textContent = message.text;
      one(".site-notice").hidden = !message.text;
    } else if (PUSHES.includes(message.type)) fire(message.type, message);
    else this.#waiting.shift()?.(message);
  }

  /**
   * Close the socket and reconnect later. Even a refusal is retried, since a suspension can end or a player sign in.
   * @param {number} [code]
   */
  drop(code) {
    if (!this.#socket.onclose) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    for (const answer of this.#waiting.splice(0)) answer(this.#lost);
    if (code === TOO_MANY_SOCKETS && lastCode !== code) fire("crowded");
    lastCode = code;
    fire("close");
    const pauseMs = Math.min(500 * 2 ** failures++, MAX_RETRY_MS) * (1 + Math.random() / 2);
    if (!isRefusedForGood) retryTimer = setTimeout(connect, pauseMs);
  }
}

export function connect() {
  current = new Connection();
}

/** Replace the socket at once, as when it is found dead after a sleep. */
export function reconnect() {
  current?.drop();
  clearTimeout(retryTimer);
  if (!isRefusedForGood) connect();
}

/** Wait while the socket is still opening, as it is just after the page has loaded on a slow link. */
export async function untilHandshakeEnds() {
  await current?.handshake;
}

/** @returns {Connection | undefined} */
export function openConnection() {
  return current?.isOpen ? current : undefined;
}
