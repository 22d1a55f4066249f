"""Games of the engine against itself, as material for the tuner."""

import random
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from games.engine.kernels import layout
from games.engine.kernels.workspace import WIN
from games.engine.searcher import Searcher
from games.engine.weights import Weights
from games.rules.position import starting_position
from games.rules.rulesets import RuleSet
from games.rules.state import State

Samples = NDArray[np.int64]
"""A row for each quiet position: its three bitboards, and its target score for the mover."""

DECISIVE = 450
_HINDSIGHT = 0.85
"""How much of a position's target comes from the next position's, not from its own search."""
_OPENING_PLIES = 10
_BLUR = 25
_SLIP_CHANCE = 0.03
_LONGEST_SHUFFLE = 16
_SLIPPED = WIN
"""In place of a score: what followed a slip says nothing of the position before it."""


def play_games(
    rules: RuleSet, weights: Weights, games: int, nodes: int, rng: random.Random
) -> Samples:
    engine = Searcher(weights)
    played = [np.array(list(_play(engine, rules, nodes, rng)), np.int64) for _ in range(games)]
    return np.concatenate([rows.reshape(-1, 4) for rows in played])


def _play(
    engine: Searcher, rules: RuleSet, nodes: int, rng: random.Random
) -> Iterator[tuple[int, ...]]:
    state = State(rules, starting_position(rules))
    record: list[tuple[State, int | None]] = []
    while not state.outcome and len(state.earlier) < _LONGEST_SHUFFLE:
        moves = state.legal
        if len(moves) == 1:
            move, score = moves[0], None
        elif len(record) < _OPENING_PLIES or rng.random() < _SLIP_CHANCE:
            # Blurred choices spread the games out, and show the tuner bad positions too.
            bias = [round(rng.gauss(0, _BLUR)) for _ in moves]
            move, score = engine.run(state, moves, depth=2, bias=bias)[0], _SLIPPED
        else:
            move, score = engine.run(state, moves, nodes=nodes)
            if abs(score) > DECISIVE:
                return _label(record, DECISIVE if score > 0 else -DECISIVE)
        record.append((state, score))
        state = state.after(move)
    if not state.legal:
        return _label(record, -DECISIVE)
    # Among kings that step, an extra piece usually wins, but too slowly for games this quick.
    uneven = state.position.first.bit_count() != state.position.second.bit_count()
    return _label(record, None if uneven and not rules.movement.flying_kings else 0)


def _label(record: list[tuple[State, int | None]], final: int | None) -> Iterator[tuple[int, ...]]:
    """Work back from the final score, if any, so that each target knows what followed it."""
    target: float | None = final
    for state, score in reversed(record):
        target = None if target is None or score == _SLIPPED else -target
        if score is None or score == _SLIPPED:
            continue
        target = score if target is None else _HINDSIGHT * target + (1 - _HINDSIGHT) * score
        if not state.legal[0].captured:
            yield (*layout.bitboards(state.rules, state.position), round(target))
