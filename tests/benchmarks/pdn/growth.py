import random
import time
import tracemalloc
from contextlib import suppress
from itertools import cycle, islice

from games.rules.pdn import PdnError, PdnGame, read_games, write_game
from games.rules.position import starting_position
from games.rules.rulesets import AMERICAN, INTERNATIONAL
from tests.games.rules.pdn.support import opened
from tests.games.rules.support import random_game

# Ten times the input may cost this many times as much, and still be called linear.
LINEAR = 15

HOSTILE = ("(", ")", "{", "{{}", "[", '[a "', "1", "1.", "1-", "1 ", "\n ", "11-15 ", "W:W1,")


def collection(count):
    """Seeded random games on both boards. They are repeated, which the reader cannot exploit."""
    rng, games = random.Random(0), []
    for rules in [AMERICAN, INTERNATIONAL] * 50:
        moves = [str(move) for _, move in random_game(rules, rng)]
        tags = {"White": "Ada", "Black": "Bo"}
        games.append(write_game(rules, starting_position(rules), moves, "draw", tags))
    return "".join(islice(cycle(games), count)).encode()


def read_all(data):
    assert all(isinstance(game, PdnGame) for game in read_games(data))


def seconds(work, data):
    began = time.process_time()
    work(data)
    return time.process_time() - began


def report(what, small, large, unit):
    verdict = "met" if large <= LINEAR * small else "MISSED"
    print(
        f"{what}: {small:.2f} then {large:.2f} {unit}, "
        f"{large / small:.1f} times (at most {LINEAR}: {verdict})"
    )


def reading_time():
    small, large = collection(1_000), collection(10_000)
    print(f"1,000 then 10,000 games, {len(large) / 2**20:.1f} MB")
    for what, work in (("Counting", opened), ("Reading", read_all)):
        report(what, seconds(work, small), seconds(work, large), "CPU s")


def memory():
    """The peak of a scan and the first games. Later games add nothing: each is let go in turn."""
    peaks = []
    for data in (collection(1_000), collection(10_000)):
        tracemalloc.start()
        for _ in islice(read_games(data), 100):
            pass
        peaks.append(tracemalloc.get_traced_memory()[1] / 2**20)
        tracemalloc.stop()
    report("Peak memory at 1,000 then 10,000 games", *peaks, "MB")


def hostile_text():
    def attempt(text):
        with suppress(PdnError):
            list(read_games(text))

    def cost(unit, size):
        filler = unit * (size // len(unit))
        return seconds(attempt, filler) + seconds(attempt, f"1. 11-15 {filler}")

    costs = {unit: (cost(unit, 100_000), cost(unit, 1_000_000)) for unit in HOSTILE}
    slowest = max(costs, key=lambda unit: costs[unit][1])
    steepest = max(costs, key=lambda unit: costs[unit][1] / costs[unit][0])
    report(f"Slowest text at 0.1 then 1 MB, {slowest!r}", *costs[slowest], "CPU s")
    report(f"Steepest text at 0.1 then 1 MB, {steepest!r}", *costs[steepest], "CPU s")
