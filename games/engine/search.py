"""Ask the engine about a position. Any thread may; the search runs without the GIL."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.engine.kernels.workspace import MATE, WIN
from games.engine.searcher import Searcher
from games.rules.position import Move, Position, starting_position
from games.rules.rulesets import DEFAULT
from games.rules.state import State

__all__ = ["MATE", "WIN", "Analysis", "analyse", "interrupt", "searcher", "warm"]

_per_thread = threading.local()


@dataclass(frozen=True, slots=True)
class Analysis:
    move: Move
    score: int
    """In hundredths of a man, for the side to move. Beyond ±`WIN` the result is forced, and the
    game ends in `MATE - abs(score)` plies."""
    depth: int
    """Of the last iteration that was completed."""
    nodes: int
    line: tuple[Move, ...]
    """The expected play, starting with `move`."""
    known: str | None = None
    """`win`, `draw` or `loss` for the side to move, move limits aside, where a table covers it."""


def warm() -> None:
    """Compile the search, or load it from disk, so that no timed search has to."""
    state = State(DEFAULT, starting_position(DEFAULT))
    # A plain search, which asks for no endgame tables.
    searcher().run(state, state.legal, depth=2, plain=True)
    # Touch the table now; the system would otherwise hand out its pages during the first search.
    searcher().ws["table"].fill(0)


def analyse(
    state: State,
    *,
    ms: int | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    only: Sequence[Move] | None = None,
    proved: Mapping[Position, int] | None = None,
) -> Analysis:
    """Search until the first of the limits is reached, among all moves or `only` some.

    The answer is reproducible when `depth` or `nodes` is what ends the search. `proved` holds
    scores, each for its side to move, that the search takes on trust.
    """
    if ms is None and depth is None and nodes is None:
        raise ValueError("A search needs a limit: ms, depth or nodes.")
    if depth is not None and depth < 1:
        raise ValueError("A search needs a depth of at least 1.")
    moves = state.legal if only is None else only
    if not moves:
        raise ValueError("There is no move to search.")
    if only is not None and (illegal := set(only).difference(state.legal)):
        raise ValueError(f"{min(illegal)} is not legal in this position.")
    engine = searcher()
    move, score = engine.run(state, moves, ms=ms, depth=depth, nodes=nodes, proved=proved)
    line = (move, *engine.line(state)[1:])
    depth, nodes = int(engine.ws["depth"]), int(engine.ws["nodes"])
    return Analysis(move, score, depth, nodes, line, engine.known())


def interrupt(engine: Searcher) -> None:
    """From another thread, end the search in hand as if its time had run out."""
    engine.ws["deadline"] = 0


def searcher() -> Searcher:
    """This thread's own searcher."""
    if not hasattr(_per_thread, "searcher"):
        _per_thread.searcher = Searcher()
    return _per_thread.searcher
