// A step that is played out against the engine. The site says where the moves have led, and has a
// stand-in for when the engine is slow or down. See `games/lessons/playout.py`.

import { readFen, walk } from "../board/positions.js";
import { Engine } from "../engine.js";
import { request } from "../request.js";

const REPLY_WITHIN_MS = 3000;
const HINT_WITHIN_MS = 6000;
const WON_SCORE = 20_000;

export class Playout {
  #coach;
  #step;
  #place;
  #onDone;
  #engine = new Engine();
  #moves = [];
  /** What the site said of each position that the learner has moved in. */
  #turns = [];
  #standsIn = false;
  #hintTimer;

  /** `place` has the lesson's `variant`, its `url` for playouts, and the step's `number`. */
  constructor(coach, step, place, onDone) {
    this.#coach = coach;
    this.#step = step;
    this.#place = place;
    this.#onDone = onDone;
    coach.onMove = (path) => {
      this.#stopHint();
      this.#moves.push(path);
      this.#carryOn();
    };
    this.#restart();
    // An engine that has just been started takes some seconds over its first question.
    this.#engine.first(this.#question);
  }

  #restart() {
    this.#standsIn = false;
    this.#turns = [this.#step.playout];
    this.#goBackTo(0);
  }

  #goBackTo(turn) {
    this.#moves.length = 2 * turn;
    this.#turns.length = turn + 1;
    this.#ask();
  }

  #ask(note = "") {
    const { rules } = this.#coach;
    const turn = this.#turns.length - 1;
    const position = walk(rules, readFen(rules, this.#step.fen), this.#moves).pop();
    const ways = turn ? { back: () => this.#goBackTo(turn - 1), restart: () => this.#restart() } : {};
    this.#stopHint();
    this.#coach.ask(position, this.#turns[turn], { hint: () => this.#hint(), ...ways });
    this.#coach.tell(this.#turns[turn].warning || note);
  }

  /** From the moves so far to the learner's next turn, or to the end. It can be called again if it fails. */
  async #carryOn() {
    const coach = this.#coach;
    const stoodIn = this.#standsIn;
    const restart = () => this.#restart();
    try {
      let report = await this.#report();
      if (!report.won && !report.failure && this.#moves.length % 2) {
        const reply = await this.#reply();
        this.#moves.push(reply);
        await coach.play([reply]);
        report = await this.#report();
      }
      if (report.won) return this.#onDone();
      if (report.failure) {
        coach.tell(report.failure, "wrong");
        return coach.offer({ restart, retry: () => this.#goBackTo(this.#turns.length - 1) });
      }
      this.#turns.push(report);
      this.#ask(this.#standsIn && !stoodIn ? "The computer is busy, so a simpler one is playing for it. A win still counts." : "");
    } catch ({ message }) {
      coach.tell(message);
      coach.offer({ restart, retry: () => (coach.offer({}), this.#carryOn()) });
    }
  }

  async #reply() {
    if (!this.#standsIn) {
      const slow = new Promise((resolve) => setTimeout(resolve, REPLY_WITHIN_MS));
      const update = await Promise.race([this.#engine.first(this.#question, ({ message }) => this.#coach.tell(message)), slow]);
      this.#engine.stop();
      if (update?.lines.length) return update.lines[0].moves[0];
    }
    const { move } = await this.#report({ stand_in: "" });
    this.#standsIn = true;
    return move;
  }

  /** A shallow search only shuffles, so a hint waits for a win that is certain, or for the search's end. */
  #hint() {
    let best;
    const give = () => {
      this.#stopHint();
      this.#coach.tell(best ? "" : `The computer has no hint just now. ${this.#step.playout.tip}`);
      if (best) this.#coach.board.hint(best.moves[0]);
    };
    this.#stopHint();
    this.#coach.tell("Looking for the best move…");
    this.#hintTimer = setTimeout(give, HINT_WITHIN_MS);
    this.#engine.ask(this.#question, ({ status, known, lines }) => {
      best = lines[0] ?? best;
      if (status === "done" || status === "refused" || (best && (known || best.score > WON_SCORE))) give();
    });
  }

  #stopHint() {
    clearTimeout(this.#hintTimer);
    this.#engine.stop();
  }

  get #question() {
    return { variant: this.#place.variant, fen: this.#step.fen, moves: [...this.#moves] };
  }

  async #report(more) {
    const query = new URLSearchParams({ step: this.#place.number, moves: this.#moves.join(" "), ...more });
    return (await request(`${this.#place.url}?${query}`)).json();
  }
}
