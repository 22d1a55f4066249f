"""Long matches against Scan and the last release.

Each side has 100 ms of processor time a move, so a busy machine favours neither.
"""

import json
import os
import subprocess
import sys
import time

from games.engine import search
from games.engine.endgames import tables
from games.rules.fen import format_fen
from games.rules.rulesets import AMERICAN, INTERNATIONAL
from games.rules.sides import Side
from tests.benchmarks.engine import peers
from tests.benchmarks.engine.matches import Tally, openings, percent, wilson
from tests.benchmarks.engine.targets import MS, SEED, full_strength, get_ready, report
from tests.benchmarks.journal import Journal, sample_size
from tests.benchmarks.release import TODAY, released_code

GAMES = 200


def scan():
    with peers.scan(MS) as peer:
        tally = timed_match("scan", INTERNATIONAL, peer)
    report("Against Scan 2.0", tally, "45%", tally.share >= 0.45)


def release_international():
    with released_code() as code, peers.released(code, INTERNATIONAL, MS) as peer:
        tally = timed_match("release-international", INTERNATIONAL, peer)
    report("Against the release", tally, "68%", tally.share >= 0.68)


def release_american():
    with released_code() as code, peers.released(code, AMERICAN, MS) as peer:
        tally = timed_match("release-american", AMERICAN, peer)
    lost, games = tally.points.count(0), len(tally.points)
    report("Against the release", tally, "58%", tally.share >= 0.58)
    report("Lost", percent(lost / games, wilson(lost, games)), "at most 3%", lost / games <= 0.03)


def timed_match(name, rules, peer):
    get_ready()
    search.searcher().ws["clock"] = time.CLOCK_THREAD_CPUTIME_ID
    journal = Journal(name)
    pairs = [
        [journal.once(f"{number} {side}", _game, start, side, peer) for side in Side]
        for number, start in enumerate(openings(rules, sample_size(GAMES) // 2, SEED))
    ]
    games = [game for pair in pairs for game in pair]
    ours, theirs = (
        sum(game["ms"][who] for game in games) / sum(game["turns"][who] for game in games)
        for who in (0, 1)
    )
    print(f"On the processor, we took {ours:.0f} ms a move and the opponent {theirs:.0f}.")
    return Tally([[game["points"] for game in pair] for pair in pairs])


def _game(start, side, peer):
    getattr(peer, "new_game", lambda: None)()
    search.searcher().forget()
    state, moves, turns, ms = start, [], [0, 0], [0, 0]
    while (points := _points(state, side)) is None:
        move = state.legal[0]
        if len(state.legal) > 1:
            who = int(state.position.turn is not side)
            player, pid = (peer, peer.pid) if who else (full_strength, os.getpid())
            began = peers.processor_time(pid)
            move = player(state, start, moves)
            turns[who] += 1
            ms[who] += 1000 * (peers.processor_time(pid) - began)
        moves.append(move)
        state = state.after(move)
    fen, paths = format_fen(start.rules, start.position), [str(move) for move in moves]
    return {"points": points, "fen": fen, "moves": paths, "turns": turns, "ms": ms}


def _points(state, side):
    """The rules end a game, or the tables do: with a draw, or a win inside every move limit."""
    if outcome := state.outcome:
        return 0.5 if outcome.winner is None else float(outcome.winner is side)
    if (state.position.first | state.position.second).bit_count() > len(tables(state.rules)):
        return None
    found = search.analyse(state, depth=1)
    if abs(found.score) > search.WIN:
        return float((found.score > 0) == (state.position.turn is side))
    return 0.5 if found.known == "draw" else None


_LEVELS_MOVES = """
import dataclasses, json, random
from games.engine import bot, levels
from games.rules import position, rulesets, state
games = []
for rules in (rulesets.AMERICAN, rulesets.INTERNATIONAL):
    for number in range(1, 8):
        level = dataclasses.replace(levels.LEVELS[number], think_ms=60_000)
        for seed in range(3):
            game, rng = state.State(rules, position.starting_position(rules)), random.Random(seed)
            games.append([])
            while not game.outcome:
                games[-1].append(str(move := bot.choose_move(game, level, ms=60_000, rng=rng)))
                game = game.after(move)
print(json.dumps(games))
"""


def kept_levels():
    """A level that makes its released self's moves scores 50% against it."""
    with released_code() as code:
        then, now = (
            json.loads(subprocess.check_output([sys.executable, "-c", _LEVELS_MOVES], cwd=folder))
            for folder in (code, TODAY)
        )
    same = [old for old, new in zip(then, now, strict=True) if old == new]
    figure = f"{len(same)} of {len(now)} games, of {sum(map(len, same)):,} moves"
    report("Levels 1 to 7 play as released", figure, "all", len(same) == len(now))
