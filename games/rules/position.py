"""Immutable positions, and the moves that lead from one to the next."""

from typing import NamedTuple

from games.rules.geometry import Geometry, mask_of
from games.rules.rulesets import RuleSet
from games.rules.sides import FIRST, SECOND, Side


class Move(NamedTuple):
    """A huff is written as a capture that stays on the huffed piece's square: `23x23`."""

    geometry: Geometry
    path: tuple[int, ...]
    """Every square that the piece stands on, from its start to its end."""
    captured: tuple[int, ...] = ()
    """The jumped squares, in the order of the jumps."""
    crowns: bool = False
    marks: int = 0
    """Where it leaves the mover's pieces that could have captured, and so may be huffed."""

    def __str__(self) -> str:
        return ("x" if self.captured else "-").join(map(self.geometry.names.__getitem__, self.path))

    @property
    def is_huff(self) -> bool:
        return self.captured == self.path[:1]

    @property
    def start(self) -> int:
        return self.path[0]

    @property
    def end(self) -> int:
        return self.path[-1]

    @property
    def effect(self) -> tuple[int, int, int]:
        """Equal for routes that leave the same position behind."""
        return self.path[0], self.path[-1], mask_of(self.captured)


class Position(NamedTuple):
    """Three sets of squares (see `geometry`) and the side to move."""

    first: int
    second: int
    kings: int
    turn: Side
    marked: int = 0
    """The pieces that the side to move may huff."""

    @property
    def unmarked(self) -> "Position":
        return self._replace(marked=0) if self.marked else self

    def pieces(self, side: Side) -> int:
        return self.first if side is FIRST else self.second

    def count(self, side: Side) -> int:
        return self.pieces(side).bit_count()

    def owner(self, square: int) -> Side | None:
        if self.first >> square & 1:
            return FIRST
        return SECOND if self.second >> square & 1 else None

    def is_king(self, square: int) -> bool:
        return bool(self.kings >> square & 1)

    def after(self, move: Move) -> "Position":
        """The position that a legal move leaves. The move may end where it began."""
        start, end, taken = 1 << move.path[0], 1 << move.path[-1], mask_of(move.captured)
        if start & taken:
            first, second, kings = self.first & ~taken, self.second & ~taken, self.kings & ~taken
            return Position(first, second, kings, self.turn.other)
        kings = self.kings & ~(start | taken)
        if move.crowns or self.kings & start:
            kings |= end
        if self.turn is FIRST:
            return Position(
                self.first & ~start | end, self.second & ~taken, kings, SECOND, move.marks
            )
        return Position(self.first & ~taken, self.second & ~start | end, kings, FIRST, move.marks)


def starting_position(rules: RuleSet) -> Position:
    top, bottom = mask_of(rules.geometry.top_start), mask_of(rules.geometry.bottom_start)
    first, second = (top, bottom) if rules.top_side is FIRST else (bottom, top)
    return Position(first, second, 0, FIRST)
