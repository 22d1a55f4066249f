"""The fields of a move, which are the same in a POST and in a socket message."""

from collections.abc import Mapping
from typing import NamedTuple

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
    thought = str(fields.get("thought", ""))
    plausible = thought.isascii() and thought.isdigit() and len(thought) < 10
    return MoveForm(turn, move, int(thought) if plausible else None)
