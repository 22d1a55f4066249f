// A move as it is entered, by choosing among the legal routes. Half a jump exists only here.

import { distinct, isHuff, routesOf, unique } from "./moves.js";
import { listed } from "./voice.js";

export class Entry {
  /** The squares entered so far. */
  path = [];
  /** The last square, when it was tapped early and several different routes lead there. */
  goal = null;
  /** The huff that waits to be confirmed. */
  huff = null;
  /** A piece that was just tapped and cannot move. The next tap shows what was meant. */
  #stuck = null;

  /** `turn` has `pieces`, `toMove`, the `legal` paths, their `effects`, and the `duty` to jump as a sentence. */
  constructor(rules, turn) {
    this.rules = rules;
    this.turn = turn;
    this.pieceOn = new Map(turn.pieces.map((piece) => [piece.square, piece]));
    const routes = routesOf(turn);
    this.routes = routes.filter(({ text }) => !isHuff(text));
    this.huffs = routes.filter(({ text }) => isHuff(text));
  }

  get head() {
    return this.path[this.path.length - 1];
  }

  get jumping() {
    return this.path.length > 1;
  }

  get isStuck() {
    return Boolean(this.#stuck);
  }

  get movable() {
    return this.jumping ? [] : unique(this.routes.map((route) => route.squares[0]));
  }

  /** The routes that go on from what has been entered. */
  get open() {
    if (!this.path.length) return [];
    const follows = (route) => this.path.every((square, index) => route.squares[index] === square);
    return this.routes.filter((route) => follows(route) && (!this.goal || route.end === this.goal));
  }

  get targets() {
    return unique(this.open.map((route) => route.squares[this.path.length]));
  }

  get ends() {
    return unique(this.open.map((route) => route.end));
  }

  /** The routes that are offered as buttons. */
  get choices() {
    if (this.huff) return [this.huff];
    return this.goal ? distinct(this.open) : [];
  }

  /** The pieces as they stand, with the jumps made so far. */
  get standing() {
    const { path, head } = this;
    const pieceOn = new Map(this.pieceOn);
    if (!this.jumping) return pieceOn;
    const [{ taken, crownsAt }] = this.open;
    const piece = pieceOn.get(path[0]);
    for (const square of [path[0], ...(this.rules.liftsAtOnce ? taken.slice(0, path.length - 1) : [])]) pieceOn.delete(square);
    return pieceOn.set(head, { ...piece, king: piece.king || (crownsAt > 0 && crownsAt < path.length) });
  }

  /** Where the piece in hand can go, or with none in hand the pieces that can move or be huffed. */
  get marked() {
    return this.path.length ? this.targets : [...this.movable, ...this.huffs.map(({ end }) => end)];
  }

  get marks() {
    const { head, targets, ends, movable } = this;
    const path = ends.filter((square) => !targets.includes(square));
    return { selected: [this.huff?.end ?? head], target: targets, path, huffable: this.huffs.map(({ end }) => end), [this.turn.duty ? "forced" : "movable"]: movable };
  }

  get advice() {
    if (this.goal) return `Which way to ${this.goal}? Tap the next square, or choose a route.`;
    if (this.huff) return `Huff the ${this.rules.pieceWord} on ${this.huff.end}? It takes your turn.`;
    if (this.jumping) return "Keep jumping.";
    if (this.huffs.length) return `Move, or tap the ${this.rules.pieceWord} on ${listed(this.huffs.map(({ end }) => end), "or")} to huff it.`;
    return this.routes.length ? this.turn.duty : "";
  }

  get spoken() {
    const { goal, head, jumping, targets } = this;
    if (this.huff) return this.advice;
    if (!head) return "Put back.";
    const onward = listed(targets, "or");
    if (goal) return `Which way to ${goal}? Go by ${onward}.`;
    const crowned = this.open[0].crownsAt === this.path.length - 1 ? ", and crowned" : "";
    return jumping ? `On ${head}${crowned}. Keep jumping, to ${onward}.` : `The ${this.rules.pieceWord} on ${head} can go to ${onward}.`;
  }

  clear(path = []) {
    this.path = path;
    this.goal = this.huff = null;
  }

  /**
   * Enter a square. The answer has `route` once the move is whole, or `refused` with some words, which
   * may be the duty. With `tried`, the server may have a better reason for that path, to put before `onward`.
   */
  tap(square) {
    const stuck = this.#stuck;
    this.#stuck = this.huff = null;
    const huff = !this.jumping && !this.#isPrey(square) && this.huffs.find(({ end }) => end === square);
    if (huff) {
      this.clear();
      this.huff = huff;
      return {};
    }
    if (this.targets.includes(square)) {
      this.path.push(square);
      const { open } = this;
      const whole = open.find((route) => route.squares.length === this.path.length);
      return { route: whole ?? (this.choices.length === 1 ? open[0] : undefined) };
    }
    const arriving = this.open.filter((route) => route.end === square);
    // A second tap on a piece puts it down, unless a circle is the only thing that it can do.
    if (arriving.length && (square !== this.head || (!this.jumping && this.ends.length === 1))) {
      if (distinct(arriving).length === 1) return { route: arriving[0] };
      this.goal = square;
    } else if (square === this.path[0]) {
      this.clear();
    } else if (this.movable.includes(square)) {
      this.clear([square]);
    } else if (square !== this.head) {
      return this.#whyNot(square, stuck);
    }
    return {};
  }

  #whyNot(square, stuck) {
    const { colours, pieceWord } = this.rules;
    const { toMove, duty } = this.turn;
    const { head, path, jumping, open } = this;
    if (this.goal) return { refused: `Choose a route to ${this.goal}.` };
    if (this.pieceOn.get(square)?.side === toMove && !jumping) {
      this.#stuck = square;
      return { refused: duty || `The ${pieceWord} on ${square} is blocked.`, isDuty: Boolean(duty) };
    }
    if (!head) {
      const refused = duty || `Choose one of ${colours[toMove]}’s marked ${pieceWord}s.`;
      return { refused, isDuty: Boolean(duty && stuck), tried: stuck && [stuck, square] };
    }
    const where = listed(this.targets, "or");
    const onward = open.every(({ taken }) => taken.length) ? `Jump to ${where}.` : `The ${pieceWord} on ${head} can go to ${where}.`;
    if (this.#isPrey(square)) return { refused: `Land beyond the ${pieceWord} that you take. ${onward}` };
    const refused = jumping ? `The ${pieceWord} on ${head} must jump again.` : duty || onward;
    return { refused, isDuty: Boolean(duty) && !jumping, tried: [...path, square], onward };
  }

  #isPrey(square) {
    return this.open.some(({ taken }) => taken[this.path.length - 1] === square);
  }
}

/** Setting a position up: any piece goes anywhere, so nothing is marked. */
export class Placing extends Entry {
  get movable() {
    return [...this.pieceOn.keys()];
  }

  get targets() {
    return this.movable;
  }

  get marked() {
    return [];
  }

  get marks() {
    return {};
  }
}
