// Keys on the board. Enter and Space need nothing here, since each square is a button.

import { spokenClocks } from "./clocks.js";
import { makeTabStop } from "./focus.js";
import { frame, size } from "./game.js";
import { announce, spokenPosition } from "./speech.js";
import { buttonOf, buttons, squareOf } from "./squares.js";

const SECOND_DIGIT_MS = 900;
const perRow = size / 2;

/** The square that an arrow key leads to, as the board is turned on the screen. */
function beside(square, right, down) {
  const flipped = frame.classList.contains("is-flipped");
  const mirrored = frame.classList.contains("is-mirrored");
  const row = Math.floor((square - 1) / perRow) + (flipped ? -down : down);
  const index = ((square - 1) % perRow) + (flipped === mirrored ? right : -right);
  const within = (value, count) => Math.max(0, Math.min(count - 1, value));
  return within(row, size) * perRow + within(index, perRow) + 1;
}

export function listenToKeys(mover) {
  let digit = { key: "", at: 0 };

  function typed(key) {
    const both = performance.now() - digit.at < SECOND_DIGIT_MS ? Number(digit.key + key) : 0;
    const joined = digit.key !== "" && buttonOf(both);
    digit = { key: joined ? "" : key, at: performance.now() };
    return joined ? both : Number(key);
  }

  function nextMarked(square) {
    const { targets, movable } = mover.entry;
    const marked = [...(targets.length ? targets : movable)].sort((a, b) => a - b);
    return marked.find((each) => each > square) ?? marked[0];
  }

  // Each gives the square to go to, if any.
  const keys = {
    arrowleft: (square) => beside(square, -1, 0),
    arrowright: (square) => beside(square, 1, 0),
    arrowup: (square) => beside(square, 0, -1),
    arrowdown: (square) => beside(square, 0, 1),
    home: (square) => beside(square, -perRow, 0),
    end: (square) => beside(square, perRow, 0),
    m: nextMarked,
    escape: () => mover.undo(),
    backspace: () => mover.undo(),
    p: () => announce(spokenPosition(mover.game)),
    t: () => announce(spokenClocks(mover.game)),
  };

  frame.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isDigit = /^\d$/.test(event.key);
    if (!isDigit) digit.key = "";
    const act = isDigit ? () => typed(event.key) : keys[event.key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    buttonOf(act(squareOf(event.target)))?.focus();
  });
  frame.addEventListener("focusin", ({ target }) => makeTabStop(target));
  makeTabStop(buttonOf(mover.entry.movable[0]) ?? buttons[0]);
}
