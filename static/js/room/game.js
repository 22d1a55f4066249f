// The game as the server last showed it, read from a `#board`, and the words for its rule set.

import { squaresOf } from "../board/geometry.js";
import { readPieces } from "../board/pieces.js";

export const byId = (id) => document.getElementById(id);
export const SIDES = ["first", "second"];
export const other = (side) => (side === "first" ? "second" : "first");

export const table = byId("table");
export const frame = table.querySelector(".board-frame");
export const size = Number(frame.dataset.size);
export const oneDevice = "oneDevice" in table.dataset;
export const { manWord, pieceWord } = table.dataset;

export function colourOf(side) {
  const colour = table.dataset.colours.split("-")[SIDES.indexOf(side)];
  return colour[0].toUpperCase() + colour.slice(1);
}

export { listed } from "../board/entry.js";

export const rules = {
  size,
  manWord,
  pieceWord,
  topSide: table.dataset.topSide,
  colours: { first: colourOf("first"), second: colourOf("second") },
  flyingKings: "flyingKings" in frame.dataset,
  menCaptureBackward: "menCaptureBackward" in frame.dataset,
};

function whyIdle(status, side) {
  if (status !== "playing") return status === "waiting" ? "The game starts when both seats are taken." : "";
  return SIDES.includes(side) ? "It is not your turn." : "You are watching this game.";
}

export function readGame(board) {
  const { game: id, turn, side, status, result, ply, legal } = board.dataset;
  const state = board.querySelector("#game-state").dataset;
  const number = (name) => Number(state[name] ?? 0);
  const pieces = readPieces(board.querySelector("#pieces"));
  return {
    id,
    turn,
    status,
    result,
    side: SIDES.includes(side) ? side : null,
    ply: Number(ply),
    legal: legal ? legal.split(" ") : [],
    pieces,
    pieceOn: new Map(pieces.map((piece) => [piece.square, piece])),
    toMove: state.toMove,
    lastPath: state.last ?? "",
    last: squaresOf(state.last),
    taken: { first: number("firstTaken"), second: number("secondTaken") },
    ms: { first: number("firstMs"), second: number("secondMs") },
    running: state.running,
    heldMs: number("heldMs"),
    abortMs: number("abortMs"),
    drawOffer: state.drawOffer,
    takebackOffer: state.takebackOffer,
    duty: state.duty ?? "",
    idle: whyIdle(status, side),
    warning: state.warning ?? "",
    // The page's own steady clock. The device's time of day is never used.
    readAt: performance.now(),
  };
}
