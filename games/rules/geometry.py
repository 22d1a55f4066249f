"""Squares and the lines between them. Square 1 is the first in play on the top row, as in PDN.

A set of squares is an integer in which bit `n` stands for square `n`.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from string import ascii_lowercase

# (row step, column step). Rays are stored in this order, so up comes first and down last.
DIAGONALS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
RANKS_AND_FILES = ((-1, 0), (0, -1), (0, 1), (1, 0))

Ray = tuple[int, ...]


def mask_of(squares: Iterable[int]) -> int:
    mask = 0
    for square in squares:
        mask |= 1 << square
    return mask


def squares_of(mask: int) -> list[int]:
    """The squares of a mask, in rising order."""
    squares = []
    while mask:
        lowest = mask & -mask
        squares.append(lowest.bit_length() - 1)
        mask ^= lowest
    return squares


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Geometry:
    size: int
    straight: bool
    """Every square is in play, and lines are ranks and files."""
    right_corner: bool
    """The near corner in play is each player's right one."""
    lettered: bool
    """Squares are written as in chess, with a1 at the bottom left."""
    squares: range
    names: tuple[str, ...]
    """How each square is written, indexed by square."""
    named: dict[str, int]
    cells: dict[int, tuple[int, int]]
    """Each square's (row, column), from the top left of the standard diagram."""
    rays: dict[int, tuple[Ray, ...]]
    """Each square's four lines, nearest square first."""
    up: slice
    down: slice
    """The rays along which a man steps, for each side of the board."""
    jumps_down: tuple[tuple[int, int, int], ...]
    """Sets of squares, each with what a short jump to a higher one adds for its prey and end."""
    top_row: int
    bottom_row: int
    long_diagonal: int
    top_start: range
    bottom_start: range

    def __reduce__(self) -> tuple[object, ...]:
        return geometry_of, (self.size, self.straight, self.right_corner, self.lettered)

    def between(self, start: int, end: int) -> Ray | None:
        """The squares strictly between two on one line, or None if they share none."""
        for ray in self.rays[start]:
            if end in ray:
                return ray[: ray.index(end)]
        return None

    def in_order(self, mask: int) -> list[int]:
        """The squares of a mask as they are listed: by number, or by file and then rank."""
        squares = squares_of(mask)
        return sorted(squares, key=self.names.__getitem__) if self.lettered else squares


@cache
def geometry_of(
    size: int, straight: bool = False, right_corner: bool = False, lettered: bool = False, /
) -> Geometry:
    every = (divmod(index, size) for index in range(size * size))
    cells = dict(enumerate((c for c in every if straight or sum(c) % 2 != right_corner), 1))
    at = {cell: square for square, cell in cells.items()}
    squares, per_row = range(1, len(cells) + 1), len(cells) // size
    names = {
        square: f"{ascii_lowercase[column]}{size - row}" if lettered else str(square)
        for square, (row, column) in cells.items()
    }

    def ray(square: int, rows: int, columns: int) -> Ray:
        row, column = cells[square]
        steps = ((row + rows * n, column + columns * n) for n in range(1, size))
        return tuple(at[cell] for cell in steps if cell in at)

    ways = RANKS_AND_FILES if straight else DIAGONALS
    rays = {square: tuple(ray(square, *step) for step in ways) for square in squares}
    jumps: defaultdict[tuple[int, int], int] = defaultdict(int)
    for square in squares:
        for way in rays[square][2:]:
            if len(way) > 1:
                jumps[way[0] - square, way[1] - square] |= 1 << square
    # Two rows stay empty between the sides. Where all squares are in play, so do the back rows.
    start = slice(per_row, 3 * per_row) if straight else slice(per_row * (size // 2 - 1))
    return Geometry(
        size=size,
        straight=straight,
        right_corner=right_corner,
        lettered=lettered,
        squares=squares,
        names=("", *names.values()),
        named={name: square for square, name in names.items()},
        cells=cells,
        rays=rays,
        up=slice(0, 2 + straight),
        down=slice(2 - straight, 4),
        jumps_down=tuple((mask, *adds) for adds, mask in jumps.items()),
        top_row=mask_of(squares[:per_row]),
        bottom_row=mask_of(squares[-per_row:]),
        long_diagonal=mask_of(at[n, n if right_corner else size - 1 - n] for n in range(size)),
        top_start=squares[start],
        bottom_start=squares[::-1][start],
    )
