// The line to the room: a socket while one can be had, and plain requests while not.
// htmx's socket extension is not used. It queues what is sent offline, never notices a dead
// line, and waits up to a minute to try again, all while a clock may be running.

import { byId, table } from "./game.js";
import { ask } from "./http.js";
import { clearRefusal, showRefusal, swap } from "./swap.js";

const PING_EVERY_MS = 10_000;
const ANSWER_WITHIN_MS = 4000;
const RESEND_AFTER_MS = 2000;
const BANNER_AFTER_MS = 1500;
const POLL_EVERY_MS = 2000;
const RETRY_MS = [200, 500, 1000, 2000, 4000];
const RETRY_WHEN_LIMITED_MS = 15_000;
const SHUT_OUT = [403, 404];
const CLOSED = 410;
const TOO_MANY = 429;
const UNAVAILABLE = 503;

/** The request was not judged, so the same one may yet succeed. */
const isPassing = ({ status }) => !status || status === TOO_MANY || status >= 500;

export class Connection {
  #socket = null;
  #proven = false;
  #failures = 0;
  #ended = false;
  #polling = false;
  #move = null;
  #lastReason = "";
  #timers = {};

  /** `onMoveRefused()` is called for a move that will never be played; `onShutOut(reason)` once. */
  constructor(url, { onMoveRefused, onShutOut }) {
    Object.assign(this, { url, onMoveRefused, onShutOut });
    addEventListener("offline", () => this.#lost());
    addEventListener("online", () => this.#wake());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#wake());
    // A page kept for the back button must not look as if its player were still here.
    addEventListener("pagehide", () => this.#drop());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    this.#connect();
  }

  /** A socket counts only once it has carried the room: some proxies open one and pass nothing. */
  get #open() {
    return this.#proven && this.#socket.readyState === WebSocket.OPEN;
  }

  /** Send a move, and again until this is called with null. The server plays it only once. */
  deliver(move) {
    this.#move = move;
    this.#cancel("resend");
    if (byId("refusal").dataset.code === String(UNAVAILABLE)) clearRefusal();
    if (!move) return;
    if (!this.#open) return void this.#post();
    this.#send(move);
    this.#after("resend", RESEND_AFTER_MS, () => this.#post());
  }

  async #post() {
    const move = this.#move;
    if (!move) return;
    this.#cancel("resend");
    const { status, text } = await ask(`${this.url}move/`, move);
    const refusal = swap(text, status);
    if (move !== this.#move) return;
    if (refusal?.status === UNAVAILABLE) showRefusal(refusal);
    if (refusal && !isPassing(refusal)) this.#refuseMove(refusal);
    else this.#after("resend", RESEND_AFTER_MS, () => this.#post());
  }

  #refuseMove(refusal) {
    showRefusal(refusal);
    this.onMoveRefused();
    if (this.#open) this.#send({ sync: true });
  }

  #connect() {
    if (this.#ended) return;
    this.#drop();
    try {
      this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws${this.url}`);
    } catch {
      // Safari before 16 throws here if it takes the content security policy to forbid the socket.
      return this.#lost();
    }
    this.#socket.onmessage = ({ data }) => this.#heard(data);
    this.#socket.onclose = ({ code }) => this.#closed(code - 4000);
    this.#expectAnswer();
  }

  #heard(html) {
    this.#cancel("silence");
    this.#after("ping", PING_EVERY_MS, () => this.#send({ ping: true }));
    const refusal = swap(html);
    if (!refusal) {
      this.#proven = true;
      this.#failures = 0;
      this.#showLine("socket");
    } else if (this.#move && !isPassing(refusal)) {
      this.#refuseMove(refusal);
    } else {
      showRefusal(refusal);
    }
    this.#lastReason = refusal?.reason ?? "";
  }

  #send(message) {
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer();
  }

  #expectAnswer() {
    // A slow network is given longer each time, so that it gets through in the end.
    const ms = ANSWER_WITHIN_MS * Math.min(1 + this.#failures, 4);
    if (!this.#timers.silence) this.#after("silence", ms, () => this.#lost());
  }

  #closed(status) {
    if (SHUT_OUT.includes(status)) this.#end(this.#lastReason || "You cannot enter this room.");
    else if (status === CLOSED) this.#end();
    else this.#lost(status === TOO_MANY ? RETRY_WHEN_LIMITED_MS : undefined);
  }

  #lost(wait = RETRY_MS[Math.min(this.#failures, RETRY_MS.length - 1)]) {
    if (this.#ended) return;
    this.#drop();
    this.#failures += 1;
    // A request into a dead network can take far longer to fail than a player should wonder.
    if (table.dataset.line === "socket" && !this.#timers.banner) this.#after("banner", BANNER_AFTER_MS, () => this.#showLine("lost"));
    // The spread keeps everyone from returning to a restarted server at the same moment.
    this.#after("retry", wait * (0.75 + Math.random() / 2), () => this.#connect());
    this.#post();
    if (!this.#timers.poll) this.#poll();
  }

  async #poll() {
    if (this.#open || this.#ended || this.#polling) return;
    this.#polling = true;
    const { status, text } = await ask(this.url);
    this.#polling = false;
    const refusal = swap(text, status);
    if (SHUT_OUT.includes(status)) return this.#end(refusal.reason);
    if (this.#open || this.#ended) return;
    this.#showLine(refusal ? "lost" : "polling");
    this.#after("poll", POLL_EVERY_MS, () => this.#poll());
  }

  /** The page's clock may have stood still while the device slept, so everything is asked for. */
  #wake() {
    if (this.#open) this.#send({ sync: true });
    else if (!this.#socket) this.#connect();
  }

  #drop() {
    for (const name of ["silence", "ping", "retry"]) this.#cancel(name);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#proven = false;
  }

  #end(reason) {
    this.#ended = true;
    this.#drop();
    this.deliver(null);
    this.#showLine("closed");
    if (reason) this.onShutOut(reason);
  }

  #showLine(state) {
    this.#cancel("banner");
    table.dataset.line = state;
    byId("offline").hidden = state !== "lost";
  }

  #after(name, ms, action) {
    this.#cancel(name);
    this.#timers[name] = setTimeout(() => {
      delete this.#timers[name];
      action();
    }, ms);
  }

  #cancel(name) {
    clearTimeout(this.#timers[name]);
    delete this.#timers[name];
  }
}
