// Positions as a board takes them, and the walk from one to the next. Every path must be legal.

import { between, cellOf, other, squaresOf } from "./moves.js";

const sideOf = ({ topSide }, letter) => (letter === "B" ? topSide : other(topSide));

/** A piece's id is the square that it began on, as on the server, so it keeps its element. */
export function readFen(rules, fen) {
  const [turn, ...lists] = fen.split(":");
  const pieces = lists.flatMap((list) => list.slice(1).split(",").filter(Boolean).map((item) => {
    const square = Number(item.replace("K", ""));
    return { id: `p${square}`, side: sideOf(rules, list[0]), king: item.startsWith("K"), square };
  }));
  return { toMove: sideOf(rules, turn), pieces, last: "" };
}

export function fenOf(rules, { toMove, pieces }) {
  const list = (letter) => letter + pieces
    .filter((piece) => piece.side === sideOf(rules, letter))
    .sort((a, b) => a.square - b.square)
    .map((piece) => `${piece.king ? "K" : ""}${piece.square}`);
  return `${toMove === rules.topSide ? "B" : "W"}:${list("W")}:${list("B")}`;
}

export function after({ size, topSide }, { toMove, pieces }, path) {
  const squares = squaresOf(path);
  const end = squares[squares.length - 1];
  const passed = squares.slice(1).flatMap((to, index) => between(squares[index], to, size));
  const crowns = cellOf(end, size).row === (toMove === topSide ? size - 1 : 0);
  const left = pieces.filter((piece) => piece.side === toMove || !passed.includes(piece.square));
  const moved = (piece) => (piece.square === squares[0] ? { ...piece, square: end, king: piece.king || crowns } : piece);
  return { toMove: other(toMove), pieces: left.map(moved), last: path };
}

/** The start, then the position after each path. */
export function walk(rules, start, paths) {
  const positions = [start];
  for (const path of paths) positions.push(after(rules, positions[positions.length - 1], path));
  return positions;
}
