"""The engine's best lines in a position. It loads numba, so only the analysis lane imports it."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any

from games.engine import search
from games.engine.kernels.probe import KNOWN, SPOILT
from games.engine.search import MATE, WIN, Analysis
from games.rules.moves import distinct
from games.rules.state import State

PLIES_SHOWN = 12
WATCH_SECONDS = 0.04

Answer = dict[str, Any]


class Thinker:
    """Searches in a thread of its own, so that its caller can watch for a reason to stop it.

    On Linux that thread has the priority of the one that made it.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "thinker")
        self._thread.submit(search.warm).result()
        self._engine = self._thread.submit(search.searcher).result()

    def think(
        self, state: State, budgets: Sequence[int], must_stop: Callable[[], bool]
    ) -> Answer | None:
        """One line for each budget of nodes, or None if it was stopped."""
        answer = self._thread.submit(_best_lines, state, budgets)
        try:
            while wait([answer], WATCH_SECONDS).not_done:
                if must_stop():
                    return None
            return answer.result()
        finally:
            while not answer.done():
                search.interrupt(self._engine)
                wait([answer], 0.002)


def _best_lines(state: State, budgets: Sequence[int]) -> Answer:
    """The best move, then the best of the rest."""
    moves = distinct(state.legal)
    found: list[Analysis] = []
    for nodes in budgets[: len(moves)]:
        best = search.analyse(state, nodes=nodes, only=moves)
        # A deeper search has passed this move over, and may have seen why.
        ceilings = [each.score for each in found if each.depth > best.depth]
        found.append(replace(best, score=min([best.score, *ceilings])))
        moves.remove(best.move)
    return {
        "lines": sorted(map(_line, found), key=lambda line: -line["score"]),
        "known": found[0].known,
        "settled": all(MATE - abs(each.score) <= each.depth for each in found),
    }


def _line(found: Analysis) -> dict[str, Any]:
    # Inside the tables, a score this small is a win that a rule turns into a draw.
    score = 0 if found.known and abs(found.score) <= SPOILT else found.score
    return {
        "moves": [str(move) for move in found.line[:PLIES_SHOWN]],
        "score": score,
        "depth": found.depth,
        "decided": abs(score) > 0.9 * KNOWN,
        "plies": MATE - abs(score) if abs(score) > WIN else None,
    }
