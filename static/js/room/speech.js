// What a screen reader is told.

import { byId, colourOf, listed, manWord, pieceWord, SIDES } from "./game.js";

const LINES_KEPT = 8;

export function announce(text) {
  if (!text) return;
  const log = byId("announcer");
  log.appendChild(document.createElement("p")).textContent = text;
  if (log.children.length > LINES_KEPT) log.firstElementChild.remove();
}

export function spokenMove(game, before) {
  const end = game.pieceOn.get(game.last[game.last.length - 1]);
  const taken = game.lastPath.includes("x") ? game.last.length - 1 : 0;
  const crowned = end.king && before.pieces.some((piece) => piece.id === end.id && !piece.king);
  const taking = taken ? `, taking ${taken} ${pieceWord}${taken > 1 ? "s" : ""}` : "";
  return `${colourOf(end.side)} ${taken ? "jumps" : "moves"} ${game.last.join(" to ")}${taking}${crowned ? ", and is crowned" : ""}.`;
}

export function spokenPosition(game) {
  const groups = SIDES.flatMap((side) => [false, true].map((king) => {
    const squares = game.pieces.filter((piece) => piece.side === side && piece.king === king).map((piece) => piece.square);
    return squares.length ? `${colourOf(side)} has a ${king ? "king" : manWord} on ${listed(squares, "and")}.` : "";
  }));
  return groups.filter(Boolean).join(" ");
}
