"""A puzzle's starting rating, from the weakest level that solves it."""

import random
from collections.abc import Sequence
from dataclasses import replace

from games.engine.bot import choose_move
from games.engine.levels import LEVELS, Level
from games.learn.puzzles.miner.lines import Solution
from games.rules.moves import distinct
from games.rules.state import Ply

SPREAD = 240
"""The most either way from a level's rating: just short of the next level's."""

_UNHURRIED_MS = 60_000
"""So long that nodes alone end a level's search."""
_TRIES = 4
_USUAL_EFFORT = 0.45


def rating_of(solution: Solution, rng: random.Random) -> int:
    *fallible, strongest = LEVELS.values()
    # Every level plays out forced captures, however many. A person has to foresee them.
    able = (each for each in fallible if each.number >= len(solution.line[::2]))
    level = next((each for each in able if _solves(each, solution, rng)), strongest)
    offset = round(3 * SPREAD * (_effort(solution.line) - _USUAL_EFFORT))
    return level.rating + max(-SPREAD, min(offset, SPREAD))


def _solves(level: Level, solution: Solution, rng: random.Random) -> bool:
    """Every time, so not by luck. A level that can look at a reply does, as a solver would."""
    level = replace(level, oversight=int(level.oversight), think_ms=_UNHURRIED_MS)
    last = solution.line[-1]
    return all(
        choose_move(ply.before, level, ms=_UNHURRIED_MS, rng=rng)
        in (ply.move, *(solution.also if ply is last else ()))
        for _ in range(_TRIES)
        for ply in solution.line[::2]
    )


def _effort(line: Sequence[Ply]) -> float:
    """From 0 to 1: the line's length, the moves to choose among, and the pieces to watch."""
    start = line[0].before
    pieces = (start.position.first | start.position.second).bit_count()
    wrong = sum(len(distinct(ply.before.legal)) - 1 for ply in line[::2])
    length, choice = min((len(line) - 1) / 10, 1), min(wrong / (3 * start.rules.size), 1)
    return 0.4 * length + 0.35 * choice + 0.25 * pieces / (2 * start.rules.pieces_each)
