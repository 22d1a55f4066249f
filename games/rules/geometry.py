"""Squares and diagonals, numbered as in PDN: square 1 is in the top row, next to the corner.

A set of squares is an integer in which bit `n` stands for square `n`.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

# (row step, column step). Rays are stored in this order, so up comes first.
DIRECTIONS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
UP = slice(0, 2)
DOWN = slice(2, 4)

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


@dataclass(frozen=True, slots=True, eq=False)
class Geometry:
    size: int
    squares: range
    cells: dict[int, tuple[int, int]]
    """Each square's (row, column), from the top left of the standard diagram."""
    rays: dict[int, tuple[Ray, ...]]
    """Each square's four diagonals, nearest square first, in the order of `DIRECTIONS`."""
    jumps_down: tuple[tuple[int, int, int], ...]
    """Sets of squares, each with what a short jump down adds to reach its prey and its end."""
    top_row: int
    bottom_row: int

    def between(self, start: int, end: int) -> Ray | None:
        """The squares strictly between two on one diagonal, or None if they share none."""
        for ray in self.rays[start]:
            if end in ray:
                return ray[: ray.index(end)]
        return None


@cache
def geometry_of(size: int) -> Geometry:
    per_row = size // 2
    squares = range(1, size * per_row + 1)
    cells = {}
    for square in squares:
        row, index = divmod(square - 1, per_row)
        cells[square] = (row, 2 * index + (row + 1) % 2)
    at = {cell: square for square, cell in cells.items()}

    def ray(square: int, rows: int, columns: int) -> Ray:
        row, column = cells[square]
        steps = ((row + rows * n, column + columns * n) for n in range(1, size))
        return tuple(at[cell] for cell in steps if cell in at)

    rays = {square: tuple(ray(square, *step) for step in DIRECTIONS) for square in squares}
    jumps: defaultdict[tuple[int, int], int] = defaultdict(int)
    for square in squares:
        for way in rays[square][DOWN]:
            if len(way) > 1:
                jumps[way[0] - square, way[1] - square] |= 1 << square
    return Geometry(
        size=size,
        squares=squares,
        cells=cells,
        rays=rays,
        jumps_down=tuple((mask, *adds) for adds, mask in jumps.items()),
        top_row=mask_of(squares[:per_row]),
        bottom_row=mask_of(squares[-per_row:]),
    )
