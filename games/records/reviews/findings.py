"""The stored form of a review. It is apart from the models, so judging needs no Django."""

from typing import NotRequired, TypedDict

from games.engine.verdicts import Judgement
from games.rules.sides import Side


class Finding(TypedDict):
    """What the engine found for one ply. Scores are the mover's, and moves are full paths."""

    best: int
    played: int
    forced: NotRequired[bool]
    slides: NotRequired[bool]
    known: NotRequired[list[bool]]
    """Whether the endgame tables bear out `best`, and whether they bear out `played`."""
    nodes: NotRequired[int]
    """What the ply cost. A review that was made from the first move on has no such count."""

    # Only an error has these.
    line: NotRequired[list[str]]
    """The better move, and the play that would follow it."""
    reply: NotRequired[list[str]]
    """How the move that was played can be answered."""
    legal: NotRequired[list[str]]
    good: NotRequired[list[str]]
    """Those of the `legal` moves that are as good as the better one, or that win."""


def judgement_of(ply: int, side: Side, found: Finding) -> Judgement:
    flags = found.get("forced", False), found.get("slides", False)
    return Judgement(ply, side, found["best"], found["played"], *flags)
