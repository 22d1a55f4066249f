"""One search, which runs on another thread while the session watches it."""

import math
import time
from concurrent.futures import Executor

from games.engine.hub.limits import Limits, allowance
from games.engine.hub.lines import compose
from games.engine.hub.notation import Notation
from games.engine.search import MATE, WIN
from games.engine.searcher import Searcher
from games.rules.moves import distinct
from games.rules.position import Move
from games.rules.state import State

_A_YEAR = 365 * 24 * 3600


def now() -> float:
    """By the clock that the search reads."""
    return time.clock_gettime(time.CLOCK_MONOTONIC)


def in_men(score: int) -> str:
    """Clients read a score beyond 90 men as a win, in one ply for each hundredth short of 100."""
    size = 10_000 - min(MATE - abs(score), 999) if abs(score) > WIN else min(abs(score), 8999)
    return f"{math.copysign(size, score) / 100:.2f}"


class Thought:
    def __init__(
        self,
        engine: Searcher,
        thread: Executor,
        notation: Notation,
        state: State,
        limits: Limits,
        mode: str,
        asked_at: float,
    ) -> None:
        self._engine, self._notation, self._state = engine, notation, state
        self._started, self._told_depth = now(), 0
        forced = mode != "analyze" and len(distinct(state.legal)) == 1
        self._allowed = 0 if forced else min(allowance(limits), _A_YEAR)
        self._deadline = asked_at + (_A_YEAR if mode == "ponder" else self._allowed)
        depth, nodes = (int(limits[key]) if key in limits else None for key in ("depth", "nodes"))
        engine.ws["depth"] = 0
        ms = 1000 * (self._deadline - self._started)
        self.answer = thread.submit(engine.run, state, state.legal, ms=ms, depth=depth, nodes=nodes)

    def start_clock(self, at: float) -> None:
        self._deadline = min(self._deadline, at + self._allowed)

    def stop(self) -> None:
        self._deadline = 0

    def hold_to_deadline(self) -> None:
        """Call it again and again: a search that is only just starting overwrites the deadline."""
        self._engine.ws["deadline"] = int(self._deadline * 1e9)

    def progress(self) -> list[str]:
        """An `info` line, if the search has gone deeper since the last."""
        engine = self._engine
        if engine.ws["depth"] == self._told_depth:
            return []
        self._told_depth = int(engine.ws["depth"])
        score = 0 if engine.known() == "draw" else int(engine.ws["score"])
        return [self._info(score, line)] if (line := engine.line(self._state)) else []

    def conclusion(self) -> list[str]:
        move, score = self.answer.result()
        line = (move, *self._engine.line(self._state)[1:])
        moves = dict(zip(("move", "ponder"), map(self._notation.write, line), strict=False))
        return [self._info(score, line), compose("done", **moves)]

    def _info(self, score: int, line: tuple[Move, ...]) -> str:
        ws, seconds = self._engine.ws, now() - self._started
        return compose(
            "info",
            depth=ws["depth"],
            score=in_men(score),
            nodes=ws["nodes"],
            time=f"{seconds:.3f}",
            nps=f"{ws['nodes'] / seconds / 1e6:.1f}",
            pv=" ".join(map(self._notation.write, line)),
        )
