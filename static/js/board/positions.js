// Positions as a board takes them, and the walk from one to the next. Every path must be legal.

import { isHuff, other, routeOf, routesOf, squaresOf, unique } from "./moves.js";
import { inOrder } from "./rules.js";

const sideOf = ({ letters }, letter) => (letter === letters.first ? "first" : "second");

/** The squares of the pieces that may be huffed. */
export const markedIn = (fen) => fen.split(":X")[1]?.split(",") ?? [];

/** A piece's id is the square that it began on, as on the server, so it keeps its element. */
export function readFen(rules, fen) {
  const [turn, ...lists] = fen.split(":");
  const pieces = lists.slice(0, 2).flatMap((list) => list.slice(1).split(",").filter(Boolean).map((item) => {
    const square = item.replace("K", "");
    return { id: `p${square}`, side: sideOf(rules, list[0]), king: item.startsWith("K"), square };
  }));
  return { toMove: sideOf(rules, turn), pieces, last: "", marked: markedIn(fen) };
}

export function fenOf(rules, { toMove, pieces, marked = [] }) {
  const list = (letter) => letter + pieces
    .filter((piece) => piece.side === sideOf(rules, letter))
    .sort((a, b) => inOrder(a.square, b.square))
    .map((piece) => `${piece.king ? "K" : ""}${piece.square}`);
  return `${rules.letters[toMove]}:${list("W")}:${list("B")}${marked.length ? `:X${marked}` : ""}`;
}

export const samePieces = (rules, ...positions) => unique(positions.map(({ toMove, pieces }) => fenOf(rules, { toMove, pieces }))).length === 1;

/** What the server said that a path does here. In a line that came as bare paths, it takes what it passes over. */
export function routeIn(rules, position, path) {
  if (position.legal?.includes(path)) return routesOf(position).find(({ text }) => text === path);
  const { toMove, pieces } = position;
  const squares = squaresOf(path);
  if (isHuff(path)) return routeOf(path, squares[0]);
  const passed = squares.slice(1).flatMap((to, index) => rules.between(squares[index], to));
  const taken = unique(passed).filter((square) => pieces.some((piece) => piece.square === square && piece.side !== toMove));
  const crowns = (square, hop) => (rules.crownsInPassing || hop === squares.length - 1) && rules.rankOf(square, toMove) === rules.size - 1;
  const isKing = pieces.some(({ square, king }) => king && square === squares[0]);
  return routeOf(path, `${taken}/${isKing ? 0 : Math.max(0, squares.findIndex(crowns))}`);
}

export function after(rules, position, path) {
  const { squares, end, taken, crownsAt, marked } = routeIn(rules, position, path);
  const left = position.pieces.filter(({ square }) => !taken.includes(square));
  const moved = (piece) => (piece.square === squares[0] ? { ...piece, square: end, king: piece.king || crownsAt > 0 } : piece);
  return { toMove: other(position.toMove), pieces: left.map(moved), last: path, marked };
}

/** The start, then the position after each path. The server may have told the effect of each. */
export function walk(rules, start, paths, effects) {
  const positions = [start];
  paths.forEach((path, ply) => positions.push(after(rules, { ...positions[ply], ...(effects && { legal: [path], effects: effects[ply] }) }, path)));
  return positions;
}
