// Taps and drags. A tap is a click, so screen readers and keys take the same way in.

import { frame } from "./game.js";
import { buttonOf, squareOf } from "./squares.js";

const DRAG_FROM_PX = 7;
/** In squares: how far from a marked square's centre a finger on a light square still counts. */
const REACH = 0.85;

function offset(square, { clientX, clientY }) {
  const { left, top, width } = buttonOf(square).getBoundingClientRect();
  return { x: clientX - left - width / 2, y: clientY - top - width / 2, width };
}

function nearest(squares, event) {
  const distances = squares.map((square) => offset(square, event)).map(({ x, y, width }) => Math.hypot(x, y) / width);
  const least = Math.min(...distances);
  return least < REACH ? squares[distances.indexOf(least)] : null;
}

export function listenToPointer(mover) {
  let press = null;
  let dragged = false;

  function letGo() {
    void frame.offsetWidth; // The piece lands where it is dropped, rather than sliding there.
    press?.piece?.classList.remove("is-dragging");
    press = null;
  }

  frame.addEventListener("click", (event) => {
    if (dragged && event.detail) return;
    const { targets, movable } = mover.entry;
    const square = squareOf(event.target) ?? nearest(targets.length ? targets : movable, event);
    if (square) mover.tap(square);
  });

  frame.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    letGo();
    dragged = false;
    const square = squareOf(event.target);
    if (square) press = { square, id: event.pointerId, x: event.clientX, y: event.clientY };
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.id) return;
    if (!dragged) {
      if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG_FROM_PX) return;
      if (!mover.canLift(press.square)) return;
      dragged = true;
      press.piece = mover.lift(press.square);
      press.piece.classList.add("is-dragging");
    }
    if (mover.entry.head !== press.square) return letGo();
    const { x, y } = offset(press.square, event);
    press.piece.style.setProperty("--drag-x", `${x}px`);
    press.piece.style.setProperty("--drag-y", `${y}px`);
  });

  addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.id) return;
    const { targets, ends, head } = mover.entry;
    const under = squareOf(document.elementFromPoint(event.clientX, event.clientY));
    if (dragged && head === press.square) {
      const square = under ?? nearest([...targets, ...ends], event);
      const wanted = targets.includes(square) || !mover.canLift(square);
      if (square && square !== head && wanted) mover.tap(square);
    } else if (!dragged && under !== press.square && mover.game.pieceOn.has(press.square) && !mover.canLift(press.square)) {
      // Pulling at a piece that cannot move deserves the same explanation as tapping it.
      dragged = true;
      mover.tap(press.square);
    }
    letGo();
  });

  addEventListener("pointercancel", letGo);
}
