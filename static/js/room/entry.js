// A move as it is entered, square by square. Half a jump exists only here.

import { between, squaresOf } from "../board/geometry.js";
import { colourOf, listed, pieceWord, size } from "./game.js";

const unique = (items) => [...new Set(items)];

/** One route for each effect. A player is never asked to choose between equal ones. */
const distinct = (routes) => routes.filter((route, index) => routes.findIndex((each) => each.effect === route.effect) === index);

export class Entry {
  /** The squares entered so far. */
  path = [];
  /** The last square, when it was tapped early and several different routes lead there. */
  goal = null;

  constructor(game) {
    this.game = game;
    this.routes = game.legal.map((text) => {
      const squares = squaresOf(text);
      const passed = squares.slice(1).flatMap((to, index) => between(squares[index], to, size));
      const taken = unique(passed.filter((square) => square !== squares[0] && game.pieceOn.has(square)));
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
    const { status, side, toMove, duty, pieceOn } = this.game;
    const owner = pieceOn.get(square)?.side;
    if (status !== "playing") return status === "waiting" ? "The game starts when both seats are taken." : "";
    if (!side) return "You are watching this game.";
    if (side !== toMove) return "It is not your turn.";
    if (this.jumping) return `The ${pieceWord} on ${this.head} must jump again.`;
    if (this.goal) return `Choose a route to ${this.goal}.`;
    if (duty) return duty;
    if (owner === side) return `The ${pieceWord} on ${square} is blocked.`;
    if (this.path.length) return `The ${pieceWord} on ${this.head} can go to ${listed(this.targets, "or")}.`;
    return `Choose one of ${colourOf(side)}’s marked ${pieceWord}s.`;
  }
}
