// What lies over the squares: an arrow, and pieces that slide hop by hop, fade and are crowned.
//
//   const pieces = new Pieces(frame);
//   pieces.play(route);             // animate a move, with its sounds
//   pieces.show(readPieces(layer)); // then settle on the position that it led to

import { isHuff } from "./moves.js";
import { rulesOf } from "./rules.js";
import { playSound } from "./voice.js";

export const HOP_MS = 210;
const FADE_MS = 320;
const ARROW_BARB = 0.3;
const ARROW_START_GAP = 0.28;
const CROSS_ARM = 0.24;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const squareOf = (element) => element.className.match(/ s(\w+) y/)[1];

/** The pieces in a `.pieces` element, as `{id, side, king, square}`. */
export function readPieces(layer) {
  return [...layer.children].map((element) => ({
    id: element.id,
    side: element.classList.contains("first") ? "first" : "second",
    king: element.classList.contains("king"),
    square: squareOf(element),
  }));
}

export class Pieces {
  #steps = [];
  #timer = null;

  constructor(frame) {
    this.layer = frame.querySelector(".pieces");
    this.rules = rulesOf(frame);
  }

  at(square) {
    return this.layer.querySelector(`.s${square}:not(.is-captured, .is-jumped)`);
  }

  /** Take a piece along a route, or between two places in it. What it takes stays, faint, until `lift` or `show`. */
  play(route, from = 0, to = route.squares.length - 1) {
    for (let hop = from; hop < to; hop++) this.#queue(() => this.#hop(route, hop), HOP_MS);
  }

  lift() {
    this.#queue(() => this.layer.querySelectorAll(".is-jumped").forEach(fadeAway));
  }

  /** Settle on a position. A piece is known by its id, or without one by its side and square. */
  show(pieces) {
    this.#queue(() => {
      const spare = new Set(this.layer.querySelectorAll(".piece:not(.is-captured)"));
      for (const { id, side, king, square } of pieces) {
        const same = (old) => old.classList.contains(side) && (id ? old.id === id : squareOf(old) === square);
        const element = [...spare].find(same) ?? this.layer.appendChild(document.createElement("i"));
        const crowned = spare.delete(element) && king && !element.classList.contains("king");
        const kept = ["is-dragging", ...(king ? ["is-crowning"] : [])].filter((name) => element.classList.contains(name));
        element.className = ["piece", side, ...(king ? ["king"] : []), this.rules.placeOf(square), ...kept].join(" ");
        if (id) element.id = id;
        if (crowned) crown(element);
      }
      spare.forEach(fadeAway);
    });
  }

  /** Skip to the end of whatever is still moving. */
  finish() {
    clearTimeout(this.#timer);
    this.#timer = null;
    for (const { step } of this.#steps.splice(0)) step();
  }

  #hop({ text, squares, taken, crownsAt }, hop) {
    const [from, to] = squares.slice(hop);
    const piece = !isHuff(text) && this.at(from);
    if (taken[hop]) this.at(taken[hop])?.classList.add("is-jumped");
    playSound(taken[hop] ? "capture" : "move");
    if (!piece) return;
    piece.className = piece.className.replace(this.rules.placeOf(from), this.rules.placeOf(to));
    // At the end of a move, `show` does the crowning.
    if (crownsAt === hop + 1 && squares[crownsAt + 1]) crown(piece);
  }

  #queue(step, ms = 0) {
    this.#steps.push({ step, ms });
    if (stillness.matches || document.hidden) this.finish();
    else if (this.#timer === null) this.#advance();
  }

  #advance() {
    this.#timer = null;
    while (this.#steps.length && this.#timer === null) {
      const { step, ms } = this.#steps.shift();
      step();
      if (ms) this.#timer = setTimeout(() => this.#advance(), ms);
    }
  }
}

function fadeAway(element) {
  element.removeAttribute("id");
  element.classList.replace("is-jumped", "is-captured") || element.classList.add("is-captured");
  setTimeout(() => element.remove(), FADE_MS);
}

function crown(element) {
  element.classList.add("king", "is-crowning");
  setTimeout(() => element.classList.remove("is-crowning"), 900);
  playSound("crown");
}

/** An empty list of squares takes the arrow away. */
export function drawArrow(frame, squares) {
  const line = squares.length ? outline(squares, rulesOf(frame)) : "";
  for (const path of frame.querySelectorAll(".arrows > path")) path.setAttribute("d", line);
}

/** Each route is a list of squares. The first lies on top. */
export function drawRankedArrows(frame, routes) {
  const layer = frame.querySelector(".arrows");
  for (const old of layer.querySelectorAll("g")) old.remove();
  routes.forEach((squares, rank) => {
    const line = outline(squares, rulesOf(frame));
    layer.insertAdjacentHTML("afterbegin", `<g class="rank-${rank + 1}"><path class="arrow-edge" d="${line}"/><path d="${line}"/></g>`);
  });
}

/** A huff goes nowhere, so its arrow is a cross. */
function outline(squares, rules) {
  const points = squares.map((square) => rules.cellOf(square)).map(({ row, column }) => [column, row]);
  const [[x, y]] = points;
  if (squares[0] === squares[1]) return [CROSS_ARM, -CROSS_ARM].map((arm) => `M${x - CROSS_ARM},${y - arm} ${x + CROSS_ARM},${y + arm}`).join("");
  const heading = ([x, y], [toX, toY]) => Math.atan2(toY - y, toX - x);
  const away = ([x, y], angle, far) => [x + far * Math.cos(angle), y + far * Math.sin(angle)];
  const [before, tip] = points.slice(-2);
  const back = heading(tip, before);
  points[0] = away(points[0], heading(points[0], points[1]), ARROW_START_GAP);
  return `M${points.join(" ")}M${away(tip, back + 0.65, ARROW_BARB)} ${tip} ${away(tip, back - 0.65, ARROW_BARB)}`;
}
