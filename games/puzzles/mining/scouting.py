"""Games between the fallible levels, watched for the moments that might make a puzzle."""

import random
from collections.abc import Iterator
from dataclasses import replace

from games.engine.bot import choose_move
from games.engine.levels import LEVELS
from games.puzzles.collection import Goal
from games.puzzles.mining.lines import BARS, LEVEL, best
from games.rules.moves import distinct
from games.rules.position import Move, starting_position
from games.rules.rulesets import RuleSet
from games.rules.state import Ply, State

UNHURRIED_MS = 60_000
"""So long that nodes alone end a level's search."""

_PLAYERS = [
    replace(LEVELS[number], oversight=0, think_ms=UNHURRIED_MS) for number in (2, 3, 3, 4, 4)
]
_NODES = 3_000
_LOST = 75
_LONGEST_SHUFFLE = 10


def chances(rules: RuleSet, rng: random.Random) -> Iterator[tuple[Ply, Goal]]:
    """The moves of one game after which the other side seems to have a shot.

    A move that loses is taken back, so that the game stays close and reaches its ending.
    """
    level = rng.choice(_PLAYERS)
    state = State(rules, starting_position(rules))
    sound, score = best(state, _NODES)
    while not state.outcome and state.quiet_plies < _LONGEST_SHUFFLE and abs(score) < 3 * _LOST:
        move = choose_move(state, level, ms=UNHURRIED_MS, rng=rng)
        ply = Ply(state, move, state.after(move))
        if ply.after.outcome:
            return
        answer, lead = best(ply.after, _NODES)
        if goal := _goal(ply.after, answer, lead):
            yield ply, goal
        state = ply.after
        if lead >= _LOST and move != sound:
            state = ply.before.after(sound)
            if state.outcome:
                return
            answer, lead = best(state, _NODES)
        sound, score = answer, lead


def _goal(state: State, move: Move, score: int) -> Goal | None:
    if len(distinct(state.legal)) < 2:
        return None
    if score >= _LOST:
        return Goal.WIN
    offers = not move.captured and any(reply.captured for reply in state.after(move).legal)
    if offers and BARS[Goal.SAVE].good <= score <= LEVEL:
        others = [other for other in state.legal if other != move]
        return Goal.SAVE if best(state, _NODES // 3, others)[1] <= -_LOST else None
    return None
