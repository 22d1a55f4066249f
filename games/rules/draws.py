"""When the board itself ends a game, and the limits by which an ending is drawn."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Literal

from games.rules.geometry import Geometry

if TYPE_CHECKING:
    from games.rules.position import Position


class Ending(StrEnum):
    NO_PIECES = "no-pieces"
    BLOCKED = "blocked"
    REPETITION = "repetition"
    MOVE_LIMIT = "move-limit"
    LONE_KING = "lone-king"
    FEW_PIECES = "few-pieces"
    ONE_EACH = "one-each"


@dataclass(frozen=True, slots=True)
class Limit:
    """A draw after `moves` each, counted from when a position first fits.

    Under `LONE_KING` one side has nothing but a king; under `FEW_PIECES` both have a king.
    """

    ending: Ending
    moves: int
    pieces: range
    """On the board, of both sides."""
    kings: int = 1
    """The fewest that the lone king faces."""
    diagonal: Literal["lone", "stronger"] | None = None
    """Who must be on the long diagonal: the lone king with no other piece, or its opponent."""
    runs_on: bool = True
    """Whatever is played. Otherwise a capture, a crowning or a position that misfits ends it."""
    lone_moves_last: bool = False
    """The draw comes with the lone king's last move, without waiting for a reply."""

    def fits(self, geometry: Geometry, position: "Position") -> bool:
        if (position.first | position.second).bit_count() not in self.pieces:
            return False
        weaker, stronger = sorted((position.first, position.second), key=int.bit_count)
        if self.ending is Ending.ONE_EACH:
            return bool(weaker)
        if not weaker & position.kings or (stronger & position.kings).bit_count() < self.kings:
            return False
        if self.diagonal == "lone" and (weaker | stronger) & geometry.long_diagonal != weaker:
            return False
        if self.diagonal == "stronger" and not stronger & geometry.long_diagonal:
            return False
        return self.ending is Ending.FEW_PIECES or weaker.bit_count() == 1


@dataclass(frozen=True, slots=True)
class Draws:
    quiet_limit: int
    """Moves each without progress before a draw. A capture or a crowning is always progress."""
    man_move_is_progress: bool = True
    """A step sideways never is."""
    repetitions: int = 3
    """How often a position must stand for a draw; 0 where that never draws."""
    limits: tuple[Limit, ...] = ()
    """A game stores one count for each, in this order, so a new one goes last."""
