"""An ending of a few kings, solved outright on the plain rules, so that a hint needs no engine."""

import math
import threading
from collections import defaultdict
from functools import cache

from games.rules.moves import legal_moves
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet
from games.rules.sides import FIRST, SECOND
from games.rules.state import State

_solving = threading.Lock()


def lead_is_lost(position: Position, legal: list[Move]) -> bool:
    is_level = position.count(FIRST) <= position.count(SECOND)
    return is_level and position.turn is FIRST and not any(move.captured for move in legal)


def plies_to_win(start: State, position: Position) -> float:
    """For the learner, in a position that `start` leads to. Infinite where no win can be forced."""
    with _solving:
        return _solve(start.rules, start.position).get(position, math.inf)


def best_move(start: State, state: State) -> Move | None:
    """The longest defence; or the learner's quickest win, if there is one."""
    plies = {move: plies_to_win(start, state.position.after(move)) for move in state.legal}
    if state.position.turn is SECOND:
        return max(plies, key=lambda move: (plies[move], len(move.captured)))
    wins = [move for move in plies if plies[move] < math.inf and not _draws(state.after(move))]
    return min(wins, key=plies.__getitem__, default=None)


def _draws(state: State) -> bool:
    """Whether a rule draws the game here, or after a reply."""
    outcomes = [each.outcome for each in (state, *map(state.after, state.legal))]
    return any(outcome and outcome.winner is None for outcome in outcomes)


@cache
def _solve(rules: RuleSet, start: Position) -> dict[Position, int]:
    """List every position that can arise, then work back from the wins."""
    parents: defaultdict[Position, list[Position]] = defaultdict(list, {start: []})
    needed: dict[Position, int] = {}  # How many more of its moves must win before it does.
    unseen = [start]
    while unseen:
        position = unseen.pop()
        legal = legal_moves(rules, position)
        needed[position] = 1 if position.turn is FIRST else len(legal)
        for child in () if lead_is_lost(position, legal) else map(position.after, legal):
            if child not in parents:
                unseen.append(child)
            parents[child].append(position)
    won = [position for position, count in needed.items() if not count]
    plies = dict.fromkeys(won, 0)
    for position in won:  # It grows, nearest wins first.
        for parent in parents[position]:
            needed[parent] -= 1
            if not needed[parent]:
                plies[parent] = plies[position] + 1
                won.append(parent)
    return plies
