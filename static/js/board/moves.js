// Paths, what they do, and their words.

import { inOrder } from "./rules.js";
import { listed } from "./voice.js";

export const SIDES = ["first", "second"];
export const other = (side) => (side === "first" ? "second" : "first");
export const squaresOf = (path) => (path ? path.split(/[-x]/) : []);
export const unique = (items) => [...new Set(items)];

/** A huff is a path that stays on its square, `23x23`, and a player reads it as `huff 23`. */
const HUFF = /^(\w\d?)x\1$/;
export const isHuff = (path) => HUFF.test(path);
export const written = (path) => path.replace(HUFF, "huff $1");
export const pathOf = (text) => text.replace(/^huff (\w+)/, "$1x$1");
export const spokenPath = (path) => (isHuff(path) ? written(path) : squaresOf(path).join(" to "));

/** A path with its effect, as `effects` in `games/rules/notation.py` writes one. */
export function routeOf(text, effect = "") {
  const [taken = [], [crowning] = [], marked = []] = effect.split("/").map((list) => (list ? list.split(",") : []));
  const squares = squaresOf(text);
  const end = squares[squares.length - 1];
  return { text, squares, end, taken, crownsAt: Number(crowning ?? 0), marked, effect: `${squares[0]} ${end} ${[...taken].sort()}` };
}

export function routesOf({ legal, effects = "" }) {
  const told = effects.split(";");
  return legal.map((text, index) => routeOf(text, told[index]));
}

/** One route for each effect. A player is never asked to choose between equal ones. */
export const distinct = (routes) => routes.filter((route, index) => routes.findIndex((each) => each.effect === route.effect) === index);

const spokenMarks = ({ pieceWord }, marked = []) => (marked.length ? ` The ${pieceWord} on ${listed(marked, "or")} can be huffed.` : "");

/** The move that led to a position from the one `before`. */
export function spokenMove(rules, { pieces, last, toMove, marked }, before) {
  const { colours, pieceWord } = rules;
  const squares = squaresOf(last);
  if (isHuff(last)) return `${colours[other(toMove)]} plays ${written(last)}, taking that ${pieceWord} off.`;
  const end = pieces.find(({ square }) => square === squares[squares.length - 1]);
  const taken = last.includes("x") ? squares.length - 1 : 0;
  const crowned = end.king && before.pieces.some((piece) => piece.id === end.id && !piece.king);
  const taking = taken ? `, taking ${taken} ${pieceWord}${taken > 1 ? "s" : ""}` : "";
  return `${colours[end.side]} ${taken ? "jumps" : "moves"} ${spokenPath(last)}${taking}${crowned ? ", and is crowned" : ""}.${spokenMarks(rules, marked)}`;
}

export function spokenPosition(rules, { pieces, marked }) {
  const groups = SIDES.flatMap((side) => [false, true].map((king) => {
    const squares = pieces.filter((piece) => piece.side === side && piece.king === king).map(({ square }) => square);
    return squares.length ? `${rules.colours[side]} has a ${king ? "king" : rules.manWord} on ${listed(squares.sort(inOrder), "and")}.` : "";
  }));
  return groups.filter(Boolean).join(" ") + spokenMarks(rules, marked);
}
