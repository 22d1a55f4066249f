"""How a bot of a given level chooses its moves and answers draw offers."""

import random

from games.engine.kernels.evaluation import MAN
from games.engine.levels import Level
from games.engine.search import searcher
from games.rules.moves import distinct
from games.rules.position import Move
from games.rules.sides import Side
from games.rules.state import State

OPENING_BLUR = 6
"""The least blur before the first few captures, so that no level repeats one opening."""

_DRAW_NODES = 50_000
_LOSING = -60
_LEVEL = 25
_EARLIEST_DRAW = 40
_STALLED_PLIES = 30


def choose_move(state: State, level: Level, *, ms: int, rng: random.Random) -> Move:
    """The level's move, after at most `ms`. The same `rng` repeats it unless time runs out."""
    moves = distinct(state.legal)
    if not moves:
        raise ValueError("There is no move to choose.")
    if len(moves) == 1:
        return moves[0]
    if rng.random() < level.oversight:
        moves = [move for move in moves if move.captured] or moves
        return max(moves, key=lambda move: _appeal(state, move) + rng.gauss(0, level.blur))
    blur = max(level.blur, OPENING_BLUR) if _is_opening(state) else level.blur
    bias = [round(rng.gauss(0, blur)) + level.appetite * bool(move.captured) for move in moves]
    ms = min(ms, level.think_ms)
    return searcher().run(
        state, moves, ms=ms, depth=level.depth, nodes=level.nodes, bias=bias, plain=not level.expert
    )[0]


def accepts_draw(state: State, side: Side, level: Level, *, plies_played: int) -> bool:
    """Accept when losing, or when a game that has had its chance is level or going nowhere."""
    if outcome := state.outcome:
        return outcome.winner is not side
    _, score = searcher().run(
        state, state.legal, depth=max(level.depth, 4), nodes=_DRAW_NODES, plain=not level.expert
    )
    if side is not state.position.turn:
        score = -score
    if score <= _LOSING:
        return True
    if state.quiet_plies >= _STALLED_PLIES:
        return score < MAN
    return plies_played >= _EARLIEST_DRAW and score <= _LEVEL


def _appeal(state: State, move: Move) -> int:
    """What a move looks like to someone who does not ask what the reply will be."""
    pushes_a_man = not state.position.is_king(move.start)
    return MAN * len(move.captured) + MAN * move.crowns + 10 * pushes_a_man


def _is_opening(state: State) -> bool:
    position = state.position
    return (position.first | position.second).bit_count() >= 2 * state.rules.pieces_each - 2
