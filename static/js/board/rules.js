// A board's rule set, as its frame tells it: its words, and where its squares lie.
// A square is its name in the rule set's notation, such as "11" or "c3".

/** By number, or by file and then rank. */
export const inOrder = (one, other) => one.length - other.length || (one < other ? -1 : Number(one > other));

const known = new WeakMap();

export function rulesOf(frame) {
  if (!known.has(frame)) known.set(frame, new Rules(frame));
  return known.get(frame);
}

/** Its fields are those of `board_rules` in `games/templatetags/boards.py`. */
class Rules {
  #cells = new Map();
  #at = new Map();

  constructor(frame) {
    Object.assign(this, JSON.parse(frame.dataset.told));
    this.size = Number(frame.dataset.size);
    for (const { dataset: { square }, className } of frame.querySelectorAll("[data-square]")) {
      const [, row, column] = className.match(/ y(\d) x(\d)/).map(Number);
      this.#cells.set(square, { row, column });
      this.#at.set(`${row} ${column}`, square);
    }
    this.squares = [...this.#cells.keys()];
    /** Finds the squares in a text, and with numbers any count too. */
    this.squarePattern = this.lettered ? "[a-j]\\d" : "\\d+";
  }

  cellOf(square) {
    return this.#cells.get(square);
  }

  /** The classes that put an element on a square. */
  placeOf(square) {
    const { row, column } = this.cellOf(square);
    return `s${square} y${row} x${column}`;
  }

  /** The squares strictly between two, or null if they share no line that pieces move along. */
  between(from, to) {
    const [start, end] = [this.cellOf(from), this.cellOf(to)];
    const [down, right] = [end.row - start.row, end.column - start.column];
    if (this.straight ? down && right : Math.abs(down) !== Math.abs(right)) return null;
    const length = Math.max(Math.abs(down), Math.abs(right)) - 1;
    return Array.from({ length }, (_, step) => this.#at.get(`${start.row + Math.sign(down) * (step + 1)} ${start.column + Math.sign(right) * (step + 1)}`));
  }

  /** The square so many places to the right and rows down, stopping at the edge. */
  beside(square, right, down) {
    const perRow = this.squares.length / this.size;
    const within = (value, count) => Math.max(0, Math.min(count - 1, value));
    return this.squares[within(this.cellOf(square).row + down, this.size) * perRow + within((this.squares.indexOf(square) % perRow) + right, perRow)];
  }

  /** How many rows a square is from a side's own edge. */
  rankOf(square, side) {
    const { row } = this.cellOf(square);
    return side === this.topSide ? row : this.size - 1 - row;
  }
}
