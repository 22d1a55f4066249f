// The legal moves of each position. The server sends those of the next positions too, so a move seldom waits.

import { ask, poll } from "../request.js";
import { addressOf } from "./page.js";

const RETRY_MS = 3000;

export class Turns {
  #known;
  #fetched = new Set();
  #wanted = null;
  #isBusy = false;

  /** `known` holds `{legal, duty}` by FEN. */
  constructor(address, fields, known) {
    this.address = (fen) => addressOf(address, { ...fields, fen });
    this.#known = known;
  }

  of(fen) {
    return this.#known[fen];
  }

  /** One request at a time, for the latest position. `onAnswer` gets what went wrong, if anything did. */
  want(fen, onAnswer) {
    this.#wanted = this.#fetched.has(fen) ? null : { fen, onAnswer };
    poll(() => this.#fetch());
  }

  async #fetch() {
    const wanted = this.#wanted;
    if (!wanted || this.#isBusy) return;
    this.#isBusy = true;
    const { ok, status, answer } = await ask(this.address(wanted.fen));
    this.#isBusy = false;
    if (ok) {
      Object.assign(this.#known, answer);
      this.#fetched.add(wanted.fen);
    }
    if (wanted !== this.#wanted) return 0;
    wanted.onAnswer(answer.message);
    if (!ok && status !== 422) return RETRY_MS;
    this.#wanted = null;
  }
}
