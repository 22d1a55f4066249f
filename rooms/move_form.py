"""The fields of a move, which are the same in a POST and in a socket message."""

from collections.abc import Mapping
from typing import NamedTuple

from games.players.ids import whole_number
from games.players.refusals import Invalid


class MoveForm(NamedTuple):
    turn: str
    move: str
    thought_ms: int | None


def read_move(fields: Mapping[str, object]) -> MoveForm:
    """A missing field reads as empty, so that `play.move` refuses things in its own order."""
    turn, move = fields.get("turn", ""), fields.get("move", "")
    if not (isinstance(turn, str) and isinstance(move, str)):
        raise Invalid("A move's turn and move fields must both be text.")
    return MoveForm(turn, move, whole_number(str(fields.get("thought", "")), digits=9))
