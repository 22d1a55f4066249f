"""Matches under the plain rules. A player is `(state, start, moves so far) -> move`."""

import math
import random
import statistics
from dataclasses import dataclass

from games.engine.search import searcher
from games.rules.position import starting_position
from games.rules.sides import FIRST, SECOND
from games.rules.state import State

OPENING_PLIES = 4
Z_95 = 1.96


def openings(rules, count, seed):
    """Different random openings that leave no capture due and neither side half a man ahead."""
    rng, found = random.Random(seed), {}
    while len(found) < count:
        state = State(rules, starting_position(rules))
        for _ in range(OPENING_PLIES):
            state = state.after(rng.choice(state.legal))
        if state.legal[0].captured:
            continue
        # A plain search, so that a new network does not change the openings.
        if abs(searcher().run(state, state.legal, nodes=20_000, plain=True)[1]) < 50:
            found.setdefault(state.position, state)
    return list(found.values())


def play(start, players):
    """Play a game out, and return its last state."""
    state, moves = start, []
    while not state.outcome:
        move = players[state.position.turn](state, start, moves)
        assert move in state.legal, f"{move} is illegal in {state}"
        moves.append(move)
        state = state.after(move)
    return state


def points_of(outcome, side):
    return 0.5 if outcome.winner is None else float(outcome.winner is side)


def match(starts, player, opponent):
    """Each start is played from both sides."""
    pairs = []
    for start in starts:
        pair = []
        for side in (FIRST, SECOND):
            pair.append(points_of(play(start, {side: player, side.other: opponent}).outcome, side))
        pairs.append(pair)
    return Tally(pairs)


@dataclass
class Tally:
    pairs: list

    @property
    def points(self):
        return [points for pair in self.pairs for points in pair]

    @property
    def share(self):
        return statistics.mean(self.points)

    def interval(self):
        """Over openings, not games: the two games of an opening are not independent."""
        means = [statistics.mean(pair) for pair in self.pairs]
        if len(set(means)) == 1:
            return wilson(sum(means), len(means))
        error = Z_95 * statistics.stdev(means) / math.sqrt(len(means))
        return max(self.share - error, 0), min(self.share + error, 1)

    def __str__(self):
        won, drawn, lost = map(self.points.count, (1, 0.5, 0))
        return f"+{won} ={drawn} -{lost}, {percent(self.share, self.interval())} of the points"


def wilson(hits, trials):
    """A 95% interval for a proportion, which stays sound at none and at all."""
    centre = hits + Z_95**2 / 2
    spread = Z_95 * math.sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    return tuple(max((centre + sign * spread) / (trials + Z_95**2), 0) for sign in (-1, 1))


def percent(share, interval):
    return f"{share:.1%} (95%: {interval[0]:.1%} to {interval[1]:.1%})"
