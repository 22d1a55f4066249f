// The replay's board. It is the room's, so pieces slide and moves are entered in the same way.

import { drawArrow } from "../board/arrow.js";
import { squaresOf } from "../board/geometry.js";
import { byId, frame } from "../room/game.js";
import { listenToKeys } from "../room/keyboard.js";
import { Mover } from "../room/mover.js";
import { listenToPointer } from "../room/pointer.js";
import { spokenMove, spokenPosition } from "../room/speech.js";

export class Board {
  #mover;
  #shown = 0;

  /** `onMove` is given the path of each move that is entered. */
  constructor(position, onMove) {
    this.#mover = new Mover(this.#asGame(position, 0), (move) => move && onMove(move.move));
    listenToPointer(this.#mover);
    listenToKeys(this.#mover);
  }

  get spoken() {
    return spokenPosition(this.#mover.game);
  }

  /** With `stepped`, the position's move is played out. With `legal`, the board takes one. */
  show(position, { stepped = false, arrow = "", legal, duty } = {}) {
    const mover = this.#mover;
    const before = mover.game;
    mover.pieces.finish();
    mover.show(this.#asGame(position, before.ply + (stepped ? 1 : 0), legal, duty));
    frame.querySelector(".squares").inert = !legal;
    drawArrow(frame, squaresOf(arrow));
    byId("position").textContent = this.spoken;
    return stepped ? spokenMove(mover.game, before) : "";
  }

  focus() {
    frame.querySelector(".is-movable, .is-forced")?.focus({ preventScroll: true });
  }

  #asGame({ pieces, toMove, path }, ply, legal = [], duty = "") {
    return {
      turn: ++this.#shown,
      status: legal.length ? "playing" : "over",
      side: toMove,
      toMove,
      ply,
      legal,
      duty,
      pieces,
      pieceOn: new Map(pieces.map((piece) => [piece.square, piece])),
      lastPath: path,
      last: squaresOf(path),
    };
  }
}
