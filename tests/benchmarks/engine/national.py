"""The engine in the national rule sets. `BENCH_VARIANTS` may name some of them."""

import os
import random
import time
from dataclasses import replace
from itertools import pairwise

import numpy as np

from games.engine import network, search
from games.engine.levels import LEVELS
from games.engine.searcher import Searcher
from games.rules.rulesets import AMERICAN, RULE_SETS
from games.rules.sides import Side
from tests.benchmarks.engine import peers
from tests.benchmarks.engine.matches import Tally, openings, play, points_of
from tests.benchmarks.engine.scan import timed_match
from tests.benchmarks.engine.targets import MS, SEED, bot, get_ready, report
from tests.benchmarks.journal import Journal, sample_size

NATIONAL = ("russian", "brazilian", "pool", "italian", "spanish", "turkish")
MOST_NODES = 400_000
"""A tenth of level 8's budget. This only weakens it."""
QUICK_MS = 10


def chosen(keys=NATIONAL):
    named = os.environ.get("BENCH_VARIANTS", "").split()
    return [RULE_SETS[key] for key in keys if key in named or not named]


def nodes():
    """Every fourth position of a game of each, taken in turns so that all meet the same load."""
    get_ready(*chosen())
    games = {rules: _positions(rules) for rules in (AMERICAN, *chosen())}
    spent = {rules: np.zeros(2) for rules in games}
    for index in range(60):
        for rules, states in games.items():
            search.searcher().load(state := states[index % len(states)])
            started = time.process_time()
            spent[rules] += search.analyse(state, nodes=50_000).nodes, time.process_time() - started
    rates = {rules: visited / seconds for rules, (visited, seconds) in spent.items()}
    print(f"American: {rates[AMERICAN] / 1e6:.1f} million nodes a second.")
    for rules in chosen():
        ratio = rates[rules] / rates[AMERICAN]
        report(rules.name, f"{ratio:.2f}×", "0.5×", ratio >= 0.5)


def _positions(rules):
    states = openings(rules, 1, SEED)
    while len(states) < 60 and not states[-1].outcome:
        states.append(states[-1].after(search.analyse(states[-1], nodes=5000).move))
    return states[:-1:4]


def ladders():
    for rules in chosen():
        get_ready(rules)
        for lower, higher in pairwise(LEVELS.values()):
            target = 0.55 if higher.expert else 0.6
            held, rng = replace(higher, nodes=min(higher.nodes, MOST_NODES)), random.Random(SEED)
            name = f"ladder-{rules.key}-{higher.number}"
            tally = _match(name, rules, 20, bot(held, rng), bot(lower, rng))
            measure = f"{rules.name}, level {higher.number} against {lower.number}"
            report(measure, tally, f"{target:.0%}", tally.share >= target)


def material():
    """The opponent is the same expert, tables and all, with a network of zeros."""
    for rules in chosen(NATIONAL[2:]):
        get_ready(rules)
        shapes = network.load(network.shipped_path(AMERICAN.movement))
        zeros = network.bake(network.Network(*map(np.zeros_like, shapes)))
        players = _timed(Searcher()), _timed(Searcher(trained=zeros))
        tally = _match(f"material-{rules.key}", rules, 40, *players)
        report(f"{rules.name}, against material alone", tally, "75%", tally.share >= 0.75)


def _timed(engine):
    engine.ws["clock"] = time.CLOCK_THREAD_CPUTIME_ID

    def player(state, _start, _moves):
        moves = state.legal
        return moves[0] if len(moves) == 1 else engine.run(state, moves, ms=QUICK_MS)[0]

    return player


def py_draughts():
    for rules in chosen(NATIONAL[:2]):
        with peers.py_draughts(MS) as peer:
            tally = timed_match(f"py-draughts-{rules.key}", rules, peer, games=12)
        report(f"{rules.name}, against py-draughts", tally, "85%", tally.share >= 0.85)


def _match(name, rules, games, player, opponent):
    journal = Journal(name)
    return Tally(
        [
            [journal.once(f"{at} {side}", _game, start, side, player, opponent) for side in Side]
            for at, start in enumerate(openings(rules, sample_size(games) // 2, SEED))
        ]
    )


def _game(start, side, player, opponent):
    return points_of(play(start, {side: player, side.other: opponent}).outcome, side)
