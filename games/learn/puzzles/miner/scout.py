"""Quick self-play, with a few moves tried at random in each close position, as slips."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from games.engine.search import searcher
from games.learn.puzzles.collection import Goal
from games.learn.puzzles.miner.lines import BARS, LEVEL, best
from games.rules.moves import distinct
from games.rules.position import Move, starting_position
from games.rules.rulesets import RuleSet
from games.rules.state import Ply, State

_NODES = 1_500
_GLANCE = 500
_LOOKS = (800, 800, 1_500, 4_000)
"""Nodes for judging a slip. Some games get enough to show the deep shots."""
_BLUR = 14
_OPENING_BLUR = 25
_OPENING_PLIES = 8
_SLIPS = 5
_LOST = 85
_SECOND_WIN = 60
_DECIDED = 150
_LONGEST_SHUFFLE = 8
_ENDINGS = 0.35
"""The share of games that go on once kings have come, or few pieces are left."""


class Chance(NamedTuple):
    earlier: tuple[Move, ...]
    """The game's moves before the slip."""
    slip: Ply
    goal: Goal


def chances(rules: RuleSet, rng: random.Random) -> Iterator[Chance]:
    """The slips of one game after which the other side seems to have a shot.

    Each slip is taken back, and the game goes on.
    """
    nodes = rng.choice(_LOOKS)
    for earlier, state in _close_positions(rules, rng):
        moves = distinct(state.legal)
        for move in rng.sample(moves, min(len(moves), _SLIPS)):
            slip = Ply(state, move, state.after(move))
            if _leaves_a_choice(slip) and (goal := _goal(slip.after, nodes)):
                yield Chance(earlier, slip, goal)


def _close_positions(
    rules: RuleSet, rng: random.Random
) -> Iterator[tuple[tuple[Move, ...], State]]:
    """Those of one game in which the side to move is not yet in trouble."""
    plays_on = rng.random() < _ENDINGS
    state = State(rules, starting_position(rules))
    played: list[Move] = []
    while not state.outcome and state.quiet_plies < _LONGEST_SHUFFLE:
        if not plays_on and _is_late(state):
            return
        moves, opening = distinct(state.legal), len(played) < _OPENING_PLIES
        move = moves[0]
        if len(moves) > 1:
            bias = [round(rng.gauss(0, _OPENING_BLUR if opening else _BLUR)) for _ in moves]
            move, score = searcher().run(state, moves, nodes=_NODES, bias=bias)
            if abs(score) > _DECIDED:
                return
            if not opening and score >= -LEVEL:
                yield tuple(played), state
        played.append(move)
        state = state.after(move)


def _is_late(state: State) -> bool:
    position = state.position
    pieces = (position.first | position.second).bit_count()
    return position.kings.bit_count() >= 2 or pieces <= state.rules.size + 2


def _leaves_a_choice(slip: Ply) -> bool:
    """Among three steps or more, or among captures that are not recaptures."""
    moves = distinct(slip.after.legal)
    if slip.after.outcome or len(moves) < 2:
        return False
    return not slip.move.captured if moves[0].captured else len(moves) >= 3


def _goal(state: State, nodes: int) -> Goal | None:
    move, score = best(state, nodes)
    others = [other for other in state.legal if other.effect != move.effect]
    if score >= _LOST:
        return Goal.WIN if best(state, _GLANCE, others)[1] < _SECOND_WIN else None
    offers = not move.captured and any(reply.captured for reply in state.after(move).legal)
    if offers and BARS[Goal.SAVE].good <= score <= LEVEL:
        return Goal.SAVE if best(state, _GLANCE, others)[1] <= -_LOST else None
    return None
