// The board is one stop for the Tab key, and the place that focus falls back to.

import { buttons } from "./squares.js";

let stop = buttons[0];
stop.tabIndex = 0;

export function makeTabStop(button) {
  stop.tabIndex = -1;
  stop = button;
  stop.tabIndex = 0;
}

/** Make a change to the page. If it takes the focused control away, focus goes to the board. */
export function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused === document.body || (focused.isConnected && focused.getClientRects().length)) return;
  const now = document.activeElement;
  if (now === focused || now === document.body) stop.focus({ preventScroll: true });
}
