"""How pieces move. Rule sets with one `Movement` share the engine's tables and weights."""

from dataclasses import dataclass
from enum import StrEnum


class Priority(StrEnum):
    """A test by which one capture must be chosen over another."""

    MOST_PIECES = "most-pieces"
    WITH_KING = "with-king"
    MOST_KINGS = "most-kings"
    KINGS_EARLIEST = "kings-earliest"


class Jumps(StrEnum):
    FORCED = "forced"
    OPTIONAL = "optional"
    """A capture may be declined. Once begun, it obeys the priority and must be finished."""
    HUFF = "huff"
    """Optional, and the opponent may spend their turn removing a piece that could have jumped."""


@dataclass(frozen=True, slots=True)
class Movement:
    size: int
    straight: bool = False
    """Along ranks and files, on every square. A man goes forward or sideways."""
    flying_kings: bool = False
    men_capture_backward: bool = False
    men_capture_kings: bool = True
    priority: tuple[Priority, ...] = ()
    """Each test chooses among the captures that the one before it left."""
    lands_to_go_on: bool = False
    """Beyond the piece that it jumps, a king must land where it can jump again, if it can."""
    crowns_in_passing: bool = False
    """A man that reaches the far row in a chain goes on as a king, and not as a man."""
    lifts_at_once: bool = False
    """A jumped piece leaves at once, and the jumper may not turn straight back over its square.

    Otherwise it stays, and blocks, until the move ends.
    """
    jumps: Jumps = Jumps.FORCED
