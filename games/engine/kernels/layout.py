"""The translation between the rules' positions and the engine's bitboards.

The square in (row, column) is bit `(11 * row + column - 1) / 2` on both board sizes, so a diagonal
step is always a shift by 5 or 6, and a step off the side lands on a bit that is no square. The
engine turns the board round after each move: the side to move always plays toward bit 0.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from games.rules.geometry import geometry_of, mask_of
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet

_CHUNK = 13


@dataclass(frozen=True, slots=True)
class View:
    """The board as one side sees it."""

    bit: dict[int, int]
    chunks: tuple[tuple[int, ...], ...]
    """The bitboard of every set of squares, `_CHUNK` squares at a time."""

    def bitboard(self, squares: int) -> int:
        bits = 0
        for chunk in self.chunks:
            bits |= chunk[squares & (1 << _CHUNK) - 1]
            squares >>= _CHUNK
        return bits

    def pack(self, move: Move) -> int:
        """A move as `movegen` writes it."""
        taken = mask_of(self.bit[square] for square in move.captured) if move.captured else 0
        return taken << 12 | self.bit[move.start] << 6 | self.bit[move.end]


def view_of(rules: RuleSet, position: Position) -> View:
    """The view of the side to move."""
    return _view(rules.size, position.turn is rules.top_side)


def bitboards(rules: RuleSet, position: Position) -> tuple[int, int, int]:
    """The mover's pieces, the other side's, and the kings of both."""
    convert, turn = view_of(rules, position).bitboard, position.turn
    own, other = position.pieces(turn), position.pieces(turn.other)
    return convert(own), convert(other), convert(position.kings)


def region(size: int, holds: Callable[[int, int], bool]) -> int:
    """The bitboard of the squares whose row and column pass a test."""
    return mask_of(_bit(*cell) for cell in geometry_of(size).cells.values() if holds(*cell))


def windows(size: int) -> list[int]:
    """The shifts that bring each 4×4 window of the far half to the top left corner.

    The near half is read by turning the board round. The small board has time for the windows
    in between as well.
    """
    starts = range(size - 3)
    corners = [
        (row, column)
        for row in starts
        for column in starts
        if row % 2 == column % 2 and (row % 2 == 0 or size <= 8)
    ]
    return [_bit(row, column + 1) for row, column in corners[: (len(corners) + 1) // 2]]


def _bit(row: int, column: int) -> int:
    return (11 * row + column - 1) // 2


@cache
def _view(size: int, turned: bool) -> View:
    last = _bit(size - 1, size - 2)
    bit = {
        square: last - _bit(*cell) if turned else _bit(*cell)
        for square, cell in geometry_of(size).cells.items()
    }
    chunks = []
    for first in range(0, len(bit) + 1, _CHUNK):
        chunk = [0]
        for square in range(first, first + _CHUNK):
            added = 1 << bit[square] if square in bit else 0
            chunk += [bits | added for bits in chunk]
        chunks.append(tuple(chunk))
    return View(bit, tuple(chunks))
