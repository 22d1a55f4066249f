"""Keeping a collection varied: no puzzle twice, in any guise, and no kind in excess."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil

from games.engine import layout
from games.puzzles.collection import Goal
from games.rules.state import Ply, State

_SHARES = {"save": 0.08, "one move": 0.03, "two moves": 0.36, "three moves": 0.33, "longer": 1}
"""The most of a collection that each kind may fill."""
_ALIKE = 8
"""With one solution, positions must differ on more squares than this."""
_MOST_ALIKE = 4

Board = tuple[int, int, int]


class Variety:
    """What a collection that is to have `size` puzzles holds so far.

    Positions are compared as the solver sees them, so swapping the colours makes nothing new.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._kinds = Counter[str]()
        self._boards: set[Board] = set()
        self._starts: defaultdict[tuple[int, ...], list[Board]] = defaultdict(list)

    def has(self, state: State) -> bool:
        return _board(state) in self._boards

    def wants(self, line: Sequence[Ply], goal: Goal) -> bool:
        kind, start = _kind(line, goal), _board(line[0].before)
        alike = self._starts.get(_moves(line), [])
        return (
            self._kinds[kind] < ceil(_SHARES[kind] * self._size)
            and not any(self.has(ply.before) for ply in line[::2])
            and len(alike) < _MOST_ALIKE
            and all(_distance(start, other) > _ALIKE for other in alike)
        )

    def add(self, line: Sequence[Ply], goal: Goal) -> None:
        self._kinds[_kind(line, goal)] += 1
        self._boards.update(_board(ply.before) for ply in line[::2])
        self._starts[_moves(line)].append(_board(line[0].before))


def _kind(line: Sequence[Ply], goal: Goal) -> str:
    if goal is Goal.SAVE:
        return "save"
    return {1: "one move", 3: "two moves", 5: "three moves"}.get(len(line), "longer")


def _board(state: State) -> Board:
    return layout.bitboards(state.rules, state.position)


def _moves(line: Sequence[Ply]) -> tuple[int, ...]:
    start = line[0].before
    view = layout.view_of(start.rules, start.position)
    return tuple(view.pack(ply.move) for ply in line[::2])


def _distance(one: Board, other: Board) -> int:
    return ((one[0] ^ other[0]) | (one[1] ^ other[1])).bit_count()
