// The viewer's hand: it turns taps into a move, shows it at once, and takes it back if refused.

import { drawArrow } from "../board/arrow.js";
import { Pieces } from "../board/pieces.js";
import { Entry } from "../board/entry.js";
import { keepingFocus } from "./focus.js";
import { byId, frame, listed, pieceWord, rules } from "./game.js";
import { announce } from "./speech.js";
import { markSquares, numberSquaresIn, pointAtMovable } from "./squares.js";

export class Mover {
  pieces = new Pieces(frame);
  /** The route that has been sent, until the server's board shows what became of it. */
  pending = null;
  #hint = [];
  #turnShownAt = null;

  /** `send` is given each whole move's fields, and null once the move is settled. */
  constructor(game, send) {
    this.game = game;
    this.send = send;
    this.entry = new Entry(rules, game);
    byId("undo-jump").addEventListener("click", () => keepingFocus(() => this.undo()));
    this.#draw();
  }

  show(game) {
    const before = this.game;
    this.game = game;
    const sameTurn = game.turn === before.turn && `${game.legal}` === `${before.legal}`;
    if (sameTurn) {
      this.entry.turn = game;
      return;
    }
    const drawnPly = before.ply + (this.pending ? 1 : 0);
    if (game.id === before.id && game.ply === drawnPly + 1) {
      if (this.entry.jumping) this.pieces.show(before.pieces);
      this.pieces.play(game.last);
    }
    this.pieces.show(game.pieces);
    this.#turnShownAt = game.readAt;
    this.#hint = [];
    this.#reset();
  }

  canLift(square) {
    return !this.pending && (square === this.entry.head || this.entry.movable.includes(square));
  }

  lift(square) {
    this.pieces.finish();
    if (square !== this.entry.head) {
      this.entry.clear([square]);
      this.#draw();
    }
    return this.pieces.at(square);
  }

  tap(square) {
    if (this.pending) return;
    this.pieces.finish();
    const before = [...this.entry.path];
    const { route, refused } = this.entry.tap(square);
    const { path } = this.entry;
    if (route) return this.#play(route, before.length);
    if (path.length < before.length) this.pieces.show(this.game.pieces);
    else if (before.length) this.pieces.play(path.slice(before.length - 1));
    if (refused && !this.entry.jumping) pointAtMovable();
    this.#draw(refused);
    announce(refused ?? this.#spoken());
  }

  undo() {
    if (this.pending || !this.entry.path.length) return;
    this.rollBack();
    announce("Put back.");
  }

  rollBack() {
    this.pieces.show(this.game.pieces);
    this.#reset();
  }

  showHint(squares) {
    if (this.pending) return;
    this.#hint = squares;
    this.rollBack();
    announce(byId("advice").textContent);
  }

  #reset() {
    this.pending = null;
    this.send(null);
    this.entry = new Entry(rules, this.game);
    this.#draw();
  }

  /** `entered` is how many of the route's squares the piece has already stood on. */
  #play(route, entered) {
    this.pending = route;
    this.#hint = [];
    this.entry.clear();
    this.pieces.play(route.squares.slice(entered - 1));
    this.pieces.lift();
    this.#draw();
    const move = { turn: this.game.turn, move: route.text };
    // A turn that came with the page may have begun long before, so it claims no lag.
    if (this.#turnShownAt !== null) move.thought = Math.round(performance.now() - this.#turnShownAt);
    this.send(move);
  }

  #draw(refused) {
    const { entry, game, pending } = this;
    const { targets, head, path } = entry;
    const pieceOn = new Map(game.pieceOn);
    if (entry.jumping) {
      const piece = pieceOn.get(path[0]);
      pieceOn.delete(path[0]);
      pieceOn.set(head, piece);
    }
    const marks = {
      last: game.last,
      hint: this.#hint.slice(-1),
      selected: [head],
      target: targets,
      path: entry.ends.filter((square) => !targets.includes(square)),
      [game.duty ? "forced" : "movable"]: entry.movable,
    };
    markSquares(pending ? { last: pending.squares } : marks, pieceOn);
    drawArrow(frame, this.#hint);
    frame.classList.toggle("is-pending", Boolean(pending));
    byId("turn").classList.toggle("is-pending", Boolean(pending));
    byId("undo-jump").hidden = !entry.jumping;
    byId("advice").textContent = refused || this.#advice();
    byId("advice").classList.toggle("is-refusal", Boolean(refused));
    byId("routes").replaceChildren(...entry.choices.map((route) => this.#routeButton(route)));
    byId("routes").hidden = !entry.goal;
    numberSquaresIn([byId("advice").textContent, ...entry.choices.map(({ text }) => text)].join(" "));
  }

  #advice() {
    const { entry } = this;
    if (this.pending) return "Sending your move…";
    if (entry.goal) return `Which way to ${entry.goal}? Tap the next square, or choose a route.`;
    if (entry.jumping) return "Keep jumping.";
    if (this.#hint.length) return `Hint: ${this.#hint.join(" to ")}.`;
    return entry.routes.length ? this.game.duty : "";
  }

  #spoken() {
    const { goal, head, jumping, targets } = this.entry;
    if (!head) return "Put back.";
    const onward = listed(targets, "or");
    if (goal) return `Which way to ${goal}? Go by ${onward}.`;
    return jumping ? `On ${head}. Keep jumping, to ${onward}.` : `The ${pieceWord} on ${head} can go to ${onward}.`;
  }

  #routeButton(route) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button button-small" });
    button.textContent = route.text;
    button.title = `Takes ${listed(route.taken, "and")}`;
    for (const look of ["pointerenter", "focus"]) button.addEventListener(look, () => drawArrow(frame, route.squares));
    button.addEventListener("click", () => keepingFocus(() => this.#play(route, this.entry.path.length)));
    return button;
  }
}
