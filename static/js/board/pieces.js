// What lies over the squares: an arrow, and pieces that slide hop by hop, fade and are crowned.
//
//   const pieces = new Pieces(frame);
//   pieces.play([9, 18, 27]);       // animate a move, with its sounds
//   pieces.show(readPieces(layer)); // then settle on the position that it led to

import { between, cellOf } from "./moves.js";
import { playSound } from "./voice.js";

export const HOP_MS = 210;
const FADE_MS = 320;
const ARROW_BARB = 0.3;
const ARROW_START_GAP = 0.28;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const squareOf = (element) => Number(element.className.match(/\bs(\d+)/)[1]);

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
    this.size = Number(frame.dataset.size);
  }

  at(square) {
    return this.layer.querySelector(`.s${square}:not(.is-captured)`);
  }

  /** Take a piece along some squares. What it passes over stays, faint, until `lift` or `show`. */
  play(squares) {
    squares.slice(1).forEach((to, index) => this.#queue(() => this.#hop(squares[index], to), HOP_MS));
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
        element.className = ["piece", side, ...(king ? ["king"] : []), `s${square}`, ...kept].join(" ");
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

  #hop(from, to) {
    const jumped = between(from, to, this.size).map((square) => this.at(square)).find(Boolean);
    this.at(from)?.classList.replace(`s${from}`, `s${to}`);
    jumped?.classList.add("is-jumped");
    playSound(jumped ? "capture" : "move");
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
  element.classList.add("is-crowning");
  setTimeout(() => element.classList.remove("is-crowning"), 900);
  playSound("crown");
}

/** An empty list of squares takes the arrow away. */
export function drawArrow(frame, squares) {
  const line = squares.length ? outline(squares, Number(frame.dataset.size)) : "";
  for (const path of frame.querySelectorAll(".arrows > path")) path.setAttribute("d", line);
}

/** Each route is a list of squares. The first lies on top. */
export function drawRankedArrows(frame, routes) {
  const layer = frame.querySelector(".arrows");
  for (const old of layer.querySelectorAll("g")) old.remove();
  routes.forEach((squares, rank) => {
    const line = outline(squares, Number(frame.dataset.size));
    layer.insertAdjacentHTML("afterbegin", `<g class="rank-${rank + 1}"><path class="arrow-edge" d="${line}"/><path d="${line}"/></g>`);
  });
}

function outline(squares, size) {
  const points = squares.map((square) => cellOf(square, size)).map(({ row, column }) => [column, row]);
  const heading = ([x, y], [toX, toY]) => Math.atan2(toY - y, toX - x);
  const away = ([x, y], angle, far) => [x + far * Math.cos(angle), y + far * Math.sin(angle)];
  const [before, tip] = points.slice(-2);
  const back = heading(tip, before);
  points[0] = away(points[0], heading(points[0], points[1]), ARROW_START_GAP);
  return `M${points.join(" ")}M${away(tip, back + 0.65, ARROW_BARB)} ${tip} ${away(tip, back - 0.65, ARROW_BARB)}`;
}
