// Squares, numbered as in PDN: square 1 is in the top row, next to the corner.

export const squaresOf = (path) => (path ? path.split(/[-x]/).map(Number) : []);

export function cellOf(square, size) {
  const row = Math.floor((square - 1) / (size / 2));
  return { row, column: 2 * ((square - 1) % (size / 2)) + ((row + 1) % 2) };
}

/** The squares strictly between two, or null if they share no diagonal. */
export function between(from, to, size) {
  const start = cellOf(from, size);
  const end = cellOf(to, size);
  if (Math.abs(end.row - start.row) !== Math.abs(end.column - start.column)) return null;
  const down = Math.sign(end.row - start.row);
  const right = Math.sign(end.column - start.column);
  const squares = [];
  for (let step = 1; step < Math.abs(end.row - start.row); step++) {
    const row = start.row + down * step;
    squares.push((row * size) / 2 + Math.floor((start.column + right * step) / 2) + 1);
  }
  return squares;
}
