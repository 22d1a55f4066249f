"""A second opinion on mined puzzles, from a still longer search."""

from collections.abc import Iterator

from games.learn.puzzles.collection import Puzzle
from games.learn.puzzles.miner.funnel import CONFIRMING_NODES
from games.learn.puzzles.miner.lines import BARS, best, refuting_nodes
from games.rules.moves import distinct
from games.rules.state import replay

AUDITING_NODES = 10 * CONFIRMING_NODES
TOLERANCE = 25
"""Scores drift with depth. Even this far past both bars, a right move leads a wrong one clearly."""


def shortfall(puzzle: Puzzle) -> int:
    """How far the least convincing of the solver's choices falls short of its bar. 0 if none."""
    return max(0, *_shortfalls(puzzle, AUDITING_NODES))


def _shortfalls(puzzle: Puzzle, nodes: int) -> Iterator[int]:
    bar = BARS[puzzle.goal]
    line = list(replay(puzzle.rules, puzzle.position, puzzle.solution))
    for at in range(0, len(line), 2):
        state, right = line[at].before, puzzle.accepted(at)
        if len(distinct(state.legal)) == 1:
            continue
        for move in distinct(right):
            yield bar.good - best(state, nodes, [move])[1]
        if wrong := [move for move in state.legal if move not in right]:
            yield best(state, refuting_nodes(state, nodes), wrong)[1] - bar.bad
