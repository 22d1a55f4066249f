"""Keeping a collection varied: no puzzle twice, in any guise, and no kind in excess."""

from collections import Counter, defaultdict
from math import ceil

from games.engine.kernels import layout
from games.learn.puzzles.collection import Goal
from games.learn.puzzles.miner.lines import Solution
from games.learn.puzzles.miner.themes import is_ending
from games.rules.position import Move
from games.rules.state import State

_SHARES = {
    "one move": 0.04,
    "two moves": 0.44,
    "three moves": 0.38,
    "save": 0.07,
    "ending": 0.18,
    "several last moves": 0.06,
    "quiet start": 0.3,
    "capture first": 0.03,
}
"""The most of a collection that each kind may fill."""
_ALIKE = 8
"""Positions that share a solution or a game must differ on more squares than this."""
_MOST_ALIKE = 3
"""The most puzzles with one solution."""
_SAME_FINISH = 4
"""Lines that end with the same move must by then differ on more squares than this."""

Board = tuple[int, int, int]


class Variety:
    """What a collection that is to have `size` puzzles holds so far.

    It wants none in which the solver has fewer moves than `shortest`.
    Positions are compared as the solver sees them, so swapping the colours makes nothing new.
    """

    def __init__(self, size: int, shortest: int = 1) -> None:
        self._size, self._shortest = size, shortest
        self._kinds = Counter[str]()
        self._boards: set[Board] = set()
        self._starts: defaultdict[tuple[int, ...], list[Board]] = defaultdict(list)
        self._finishes: defaultdict[int, list[Board]] = defaultdict(list)
        self._of_game: list[Solution] = []

    def start_game(self) -> None:
        self._of_game = []

    def has(self, state: State) -> bool:
        return _board(state) in self._boards

    def wants(self, solution: Solution) -> bool:
        start, finish = _board(solution.line[0].before), _board(solution.line[-1].before)
        moves = _packed(solution)
        alike = self._starts[moves]
        return (
            len(moves) >= self._shortest
            and all(
                self._kinds[kind] < ceil(_SHARES[kind] * self._size) for kind in _kinds(solution)
            )
            and not any(self.has(ply.before) for ply in solution.line[::2])
            and len(alike) < _MOST_ALIKE
            and all(_distance(start, other) > _ALIKE for other in alike)
            and all(_distance(finish, other) > _SAME_FINISH for other in self._finishes[moves[-1]])
            and not any(_are_akin(solution, other) for other in self._of_game)
        )

    def add(self, solution: Solution) -> None:
        self._kinds.update(_kinds(solution))
        self._boards.update(_board(ply.before) for ply in solution.line[::2])
        moves = _packed(solution)
        self._starts[moves].append(_board(solution.line[0].before))
        self._finishes[moves[-1]].append(_board(solution.line[-1].before))
        self._of_game.append(solution)


def _kinds(solution: Solution) -> list[str]:
    line = solution.line
    holds = {
        "one move": len(line) == 1,
        "two moves": len(line) == 3,
        "three moves": len(line) == 5,
        "save": solution.goal is Goal.SAVE,
        "ending": is_ending(line[0].before),
        "several last moves": bool(solution.also),
        "quiet start": len(line) > 1 and not line[1].move.captured,
        "capture first": len(line) > 1 and bool(line[0].move.captured),
    }
    return [kind for kind in holds if holds[kind]]


def _are_akin(one: Solution, other: Solution) -> bool:
    """A shot may stay on the board for several moves of a game, or follow several slips."""
    starts = (each.line[0].before.position for each in (one, other))
    return bool(_moves(one) & _moves(other)) or _distance(*(at[:3] for at in starts)) <= _ALIKE


def _board(state: State) -> Board:
    return layout.bitboards(state.rules, state.position)


def _moves(solution: Solution) -> set[Move]:
    return {ply.move for ply in solution.line[::2]}


def _packed(solution: Solution) -> tuple[int, ...]:
    start = solution.line[0].before
    view = layout.view_of(start.rules, start.position)
    return tuple(view.pack(ply.move) for ply in solution.line[::2])


def _distance(one: Board, other: Board) -> int:
    return ((one[0] ^ other[0]) | (one[1] ^ other[1])).bit_count()
