// One arrow along a path, in a frame's `svg.arrows`.

import { cellOf } from "./geometry.js";

const BARB = 0.3;
const START_GAP = 0.28;

/** An empty list of squares takes the arrow away. */
export function drawArrow(frame, squares) {
  const line = squares.length ? outline(squares, Number(frame.dataset.size)) : "";
  for (const path of frame.querySelectorAll(".arrows path")) path.setAttribute("d", line);
}

function outline(squares, size) {
  const points = squares.map((square) => cellOf(square, size)).map(({ row, column }) => [column, row]);
  const heading = ([x, y], [toX, toY]) => Math.atan2(toY - y, toX - x);
  const away = ([x, y], angle, far) => [x + far * Math.cos(angle), y + far * Math.sin(angle)];
  const [before, tip] = points.slice(-2);
  const back = heading(tip, before);
  points[0] = away(points[0], heading(points[0], points[1]), START_GAP);
  return `M${points.join(" ")}M${away(tip, back + 0.65, BARB)} ${tip} ${away(tip, back - 0.65, BARB)}`;
}
