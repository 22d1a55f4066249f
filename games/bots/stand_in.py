"""A shallow search on the plain rules, for the time when the engine cannot play.

It counts material and advancement, and nothing else. The weak levels are much like themselves;
the strong ones are far weaker.
"""

import random
import time
from contextlib import suppress

from games.engine.levels import Level
from games.rules.moves import distinct, legal_moves
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet
from games.rules.sides import Side
from games.rules.state import State

MOST_DEPTH = 4
MOST_MS = 200
LEAST_BLUR = 3

_MAN = 100
_KING = 130
_FLYING_KING = 300
_WON = 100_000
_LOSING = -60


class _OutOfTime(Exception):
    pass


def choose_move(state: State, level: Level, *, ms: int, rng: random.Random) -> Move:
    moves = distinct(state.legal)
    if len(moves) == 1 or rng.random() < level.oversight:
        return rng.choice([move for move in moves if move.captured] or moves)
    scores = _scores(state, min(level.depth, MOST_DEPTH), ms)
    blur = max(level.blur, LEAST_BLUR)
    sway = {move: rng.gauss(level.appetite * bool(move.captured), blur) for move in moves}
    return max(moves, key=lambda move: scores[move] + sway[move])


def accepts_draw(state: State, side: Side) -> bool:
    """Only when it is behind: it cannot tell a level game from a won one."""
    score = max(_scores(state, 2, MOST_MS).values())
    return (score if side is state.position.turn else -score) <= _LOSING


def _scores(state: State, depth: int, ms: int) -> dict[Move, int]:
    """Each move's worth to its mover, from the deepest search that finished in time."""
    rules, deadline = state.rules, time.monotonic() + min(ms, MOST_MS) / 1000
    after = {move: state.position.after(move) for move in distinct(state.legal)}
    scores = {move: -_evaluate(rules, position) for move, position in after.items()}
    with suppress(_OutOfTime):
        for below in range(depth):
            scores = {
                move: -_search(rules, position, below, -2 * _WON, 2 * _WON, deadline)
                for move, position in after.items()
            }
    return scores


def _search(
    rules: RuleSet, position: Position, depth: int, alpha: int, beta: int, deadline: float
) -> int:
    if time.monotonic() > deadline:
        raise _OutOfTime
    moves = legal_moves(rules, position)
    if not moves:
        return -_WON - depth
    if depth <= 0:
        # Past the horizon only captures are tried, beside declining them where that is allowed.
        if not all(move.captured for move in moves):
            alpha = max(alpha, _evaluate(rules, position))
        moves = [move for move in moves if move.captured]
    for move in moves:
        if alpha >= beta:
            break
        score = -_search(rules, position.after(move), depth - 1, -beta, -alpha, deadline)
        alpha = max(alpha, score)
    return alpha


def _evaluate(rules: RuleSet, position: Position) -> int:
    return _worth(rules, position, position.turn) - _worth(rules, position, position.turn.other)


def _worth(rules: RuleSet, position: Position, side: Side) -> int:
    pieces = position.pieces(side)
    men, kings = pieces & ~position.kings, pieces & position.kings
    low_half = (2 << len(rules.geometry.squares) // 2) - 1
    advanced = men & (~low_half if side is rules.top_side else low_half)
    king = _FLYING_KING if rules.movement.flying_kings else _KING
    return _MAN * men.bit_count() + king * kings.bit_count() + 4 * advanced.bit_count()
