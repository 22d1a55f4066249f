// Squares and paths, their words, and a move as it is entered. Half a jump exists only here.
// Squares are numbered as in PDN: square 1 is in the top row, next to the corner.

import { listed } from "./voice.js";

export const SIDES = ["first", "second"];
export const other = (side) => (side === "first" ? "second" : "first");
export const squaresOf = (path) => (path ? path.split(/[-x]/).map(Number) : []);

/** The rule set that a board's frame describes. */
export function rulesOf({ dataset }) {
  const [first, second] = dataset.colours.split("-").map((colour) => colour[0].toUpperCase() + colour.slice(1));
  return {
    size: Number(dataset.size),
    colours: { first, second },
    topSide: dataset.topSide,
    manWord: dataset.manWord,
    pieceWord: dataset.pieceWord,
    flyingKings: "flyingKings" in dataset,
    menCaptureBackward: "menCaptureBackward" in dataset,
  };
}

export function cellOf(square, size) {
  const row = Math.floor((square - 1) / (size / 2));
  return { row, column: 2 * ((square - 1) % (size / 2)) + ((row + 1) % 2) };
}

/** The squares strictly between two, or null if they share no diagonal. */
export function between(from, to, size) {
  const start = cellOf(from, size);
  const end = cellOf(to, size);
  if (Math.abs(end.row - start.row) !== Math.abs(end.column - start.column)) return null;
  const down = Math.sign(end.row - start.row);
  const right = Math.sign(end.column - start.column);
  const squares = [];
  for (let step = 1; step < Math.abs(end.row - start.row); step++) {
    const row = start.row + down * step;
    squares.push((row * size) / 2 + Math.floor((start.column + right * step) / 2) + 1);
  }
  return squares;
}

/** The dark square so many places to the right and rows down, stopping at the edge. */
export function beside(square, right, down, size) {
  const perRow = size / 2;
  const within = (value, count) => Math.max(0, Math.min(count - 1, value));
  return within(cellOf(square, size).row + down, size) * perRow + within(((square - 1) % perRow) + right, perRow) + 1;
}

/** The move that led to a position from the one `before`. */
export function spokenMove({ colours, pieceWord }, { pieces, last }, before) {
  const squares = squaresOf(last);
  const end = pieces.find(({ square }) => square === squares[squares.length - 1]);
  const taken = last.includes("x") ? squares.length - 1 : 0;
  const crowned = end.king && before.pieces.some((piece) => piece.id === end.id && !piece.king);
  const taking = taken ? `, taking ${taken} ${pieceWord}${taken > 1 ? "s" : ""}` : "";
  return `${colours[end.side]} ${taken ? "jumps" : "moves"} ${squares.join(" to ")}${taking}${crowned ? ", and is crowned" : ""}.`;
}

export function spokenPosition({ colours, manWord }, { pieces }) {
  const groups = SIDES.flatMap((side) => [false, true].map((king) => {
    const squares = pieces.filter((piece) => piece.side === side && piece.king === king).map(({ square }) => square);
    return squares.length ? `${colours[side]} has a ${king ? "king" : manWord} on ${listed(squares.sort((a, b) => a - b), "and")}.` : "";
  }));
  return groups.filter(Boolean).join(" ");
}

const unique = (items) => [...new Set(items)];

/** One route for each effect. A player is never asked to choose between equal ones. */
export const distinct = (routes) => routes.filter((route, index) => routes.findIndex((each) => each.effect === route.effect) === index);

export class Entry {
  /** The squares entered so far. */
  path = [];
  /** The last square, when it was tapped early and several different routes lead there. */
  goal = null;

  /** `turn` has `pieces`, `toMove`, the `legal` paths, and the `duty` to jump as a sentence. */
  constructor(rules, turn) {
    this.rules = rules;
    this.turn = turn;
    this.pieceOn = new Map(turn.pieces.map((piece) => [piece.square, piece]));
    this.routes = turn.legal.map((text) => {
      const squares = squaresOf(text);
      const passed = squares.slice(1).flatMap((to, index) => between(squares[index], to, rules.size));
      const taken = unique(passed.filter((square) => square !== squares[0] && this.pieceOn.has(square)));
      const end = squares[squares.length - 1];
      return { text, squares, end, taken, effect: `${squares[0]} ${end} ${[...taken].sort()}` };
    });
  }

  get head() {
    return this.path[this.path.length - 1];
  }

  get jumping() {
    return this.path.length > 1;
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

  get choices() {
    return this.goal ? distinct(this.open) : [];
  }

  /** Where the piece in hand can go, or with none in hand the pieces that can move. */
  get marked() {
    return this.path.length ? this.targets : this.movable;
  }

  get marks() {
    const { head, targets, ends, movable } = this;
    const path = ends.filter((square) => !targets.includes(square));
    return { selected: [head], target: targets, path, [this.turn.duty ? "forced" : "movable"]: movable };
  }

  get advice() {
    if (this.goal) return `Which way to ${this.goal}? Tap the next square, or choose a route.`;
    if (this.jumping) return "Keep jumping.";
    return this.routes.length ? this.turn.duty : "";
  }

  get spoken() {
    const { goal, head, jumping, targets } = this;
    if (!head) return "Put back.";
    const onward = listed(targets, "or");
    if (goal) return `Which way to ${goal}? Go by ${onward}.`;
    return jumping ? `On ${head}. Keep jumping, to ${onward}.` : `The ${this.rules.pieceWord} on ${head} can go to ${onward}.`;
  }

  clear(path = []) {
    this.path = path;
    this.goal = null;
  }

  /** Enter a square. The answer has `route` once the move is whole, or `refused` with the reason. */
  tap(square) {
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
      return { refused: this.#whyNot(square) };
    }
    return {};
  }

  #whyNot(square) {
    const { colours, pieceWord } = this.rules;
    const { toMove, duty } = this.turn;
    const owner = this.pieceOn.get(square)?.side;
    if (this.goal) return `Choose a route to ${this.goal}.`;
    if (owner === toMove && !this.jumping) return duty || `The ${pieceWord} on ${square} is blocked.`;
    if (!this.head) return duty || `Choose one of ${colours[toMove]}’s marked ${pieceWord}s.`;
    const onward = listed(this.targets, "or");
    if (!this.routes[0].taken.length) return `${this.#whyNoStep(square)} The ${pieceWord} on ${this.head} can go to ${onward}.`.trim();
    const why = this.#whyNoJump(square);
    if (why) return `${why} Jump to ${onward}.`;
    return this.jumping ? `The ${pieceWord} on ${this.head} must jump again.` : duty;
  }

  /** Why the piece in hand cannot step to a square; empty if that lies on none of its diagonals. */
  #whyNoStep(square) {
    const passed = between(this.head, square, this.rules.size);
    if (!passed) return "";
    if (this.#standsOn(square)) return `Square ${square} is taken.`;
    if (this.#isBackward(this.head, square)) return `A ${this.#noun} cannot move backward.`;
    const blocker = passed.find((each) => this.#standsOn(each));
    return blocker ? `The ${this.rules.pieceWord} on ${blocker} is in the way.` : `A ${this.#noun} moves one square at a time.`;
  }

  /** Why the piece in hand cannot jump to a square; empty if going there would be no jump at all. */
  #whyNoJump(square) {
    const { size, pieceWord } = this.rules;
    const { head, path, open } = this;
    const taken = open[0].taken.slice(0, path.length - 1);
    const passed = between(head, square, size);
    const leaps = passed?.some((each) => this.#standsOn(each));
    if (open.some((route) => route.taken[taken.length] === square)) return `Land beyond the ${pieceWord} that you take.`;
    if (passed && !leaps) return "";
    const meant = this.#chains(head, taken).filter((chain) => chain[0] === square || chain[chain.length - 1] === square);
    // Where there are hundreds of routes, only one for each effect is offered.
    if (meant.some((chain) => taken.length + chain.length >= open[0].taken.length)) return "Take a marked route.";
    if (meant.length) return "Another route takes more.";
    return leaps ? this.#faultOfJump(head, square, taken) : "";
  }

  /** What is wrong with one jump over something, given the squares `taken` before it. */
  #faultOfJump(from, to, taken) {
    const { size, pieceWord, flyingKings, menCaptureBackward } = this.rules;
    const passed = between(from, to, size);
    const [over, ...others] = passed.filter((each) => this.#standsOn(each));
    if (this.#standsOn(to)) return `Square ${to} is taken.`;
    if (others.length) return `Jump one ${pieceWord} at a time.`;
    if (this.pieceOn.get(over).side === this.turn.toMove) return `You cannot jump your own ${pieceWord}.`;
    if (taken.includes(over)) return `The ${pieceWord} on ${over} has been jumped already.`;
    if (!menCaptureBackward && this.#isBackward(from, to)) return `A ${this.#noun} cannot jump backward.`;
    if (passed.length > 1 && !(flyingKings && this.#isKing)) return `A ${this.#noun} jumps exactly two squares.`;
    return "";
  }

  /** The landing squares of every way to go on jumping, however few it takes. */
  #chains(from, taken) {
    const { size } = this.rules;
    const squares = Array.from({ length: (size * size) / 2 }, (_, index) => index + 1);
    return squares.flatMap((to) => {
      const over = between(from, to, size)?.find((each) => this.#standsOn(each));
      if (!over || this.#faultOfJump(from, to, taken)) return [];
      const onward = this.#chains(to, [...taken, over]);
      return onward.length ? onward.map((chain) => [to, ...chain]) : [[to]];
    });
  }

  #standsOn(square) {
    return square !== this.path[0] && this.pieceOn.has(square);
  }

  #isBackward(from, to) {
    return !this.#isKing && to < from === (this.turn.toMove === this.rules.topSide);
  }

  get #isKing() {
    return this.pieceOn.get(this.path[0]).king;
  }

  get #noun() {
    return this.#isKing ? "king" : this.rules.manWord;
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
