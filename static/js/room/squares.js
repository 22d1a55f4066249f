// The marks on the squares, and the same in words for a screen reader.

import { colourOf, frame, manWord, pieceWord } from "./game.js";

export const buttons = [...frame.querySelectorAll("[data-square]")];
export const buttonOf = (square) => buttons[square - 1];
export const squareOf = (element) => Number(element?.closest("[data-square]")?.dataset.square) || null;

const WORDS = {
  selected: "selected",
  target: "move here",
  path: "the jump can end here",
  forced: "must jump",
  movable: "can move",
  hint: "hint",
  last: "last move",
};

/** `marks` lists the squares for each key of `WORDS`; `pieceOn` maps a square to its piece. */
export function markSquares(marks, pieceOn) {
  for (const button of buttons) {
    const square = squareOf(button);
    const piece = pieceOn.get(square);
    const words = [square, piece ? `${colourOf(piece.side).toLowerCase()} ${piece.king ? "king" : manWord}` : "empty"];
    for (const [mark, word] of Object.entries(WORDS)) {
      if (button.classList.toggle(`is-${mark}`, marks[mark]?.includes(square) ?? false)) words.push(word);
    }
    const label = words.join(", ");
    if (button.getAttribute("aria-label") !== label) button.setAttribute("aria-label", label);
  }
}

/** Show the number of each square that a text names. A count of pieces names none. */
export function numberSquaresIn(text) {
  const named = text.match(new RegExp(`\\d+(?!\\d| ${pieceWord})`, "g")) ?? [];
  for (const button of buttons) button.classList.toggle("is-named", named.includes(button.dataset.square));
}

/** Draw the eye to the pieces that may move, after a tap on one that may not. */
export function pointAtMovable() {
  frame.classList.remove("is-pointing");
  void frame.offsetWidth; // Restarts the animation.
  frame.classList.add("is-pointing");
}

frame.addEventListener("animationend", ({ animationName }) => {
  if (animationName === "point") frame.classList.remove("is-pointing");
});
