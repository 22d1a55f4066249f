"""The engine plays itself through pydraughts' client, which times each answer."""

import statistics
import tempfile
import time
from pathlib import Path

from config.server.launcher.site import CROWNHEAD

ROOT = Path(__file__).parents[3]
PLIES = 80
CLOCKS = [("my_time", 0.03), ("my_time", 1), ("movetime", 0.05)]
STARTS = {
    "normal": "W" + "b" * 20 + "e" * 10 + "w" * 20,
    "russian": "W" + "b" * 12 + "e" * 8 + "w" * 12,
}


def overstep():
    """How much of a short clock `crownhead hub` takes, from its first move on."""
    from draughts.engine import HubEngine

    taken = {clock: [] for clock in CLOCKS}
    with tempfile.TemporaryDirectory() as folder:
        # The client resolves links, which would lead out of the virtual environment.
        script = Path(folder, "crownhead")
        script.write_text(f'#!/bin/sh\nPYTHONPATH="{ROOT}" exec {" ".join(CROWNHEAD)} "$@"\n')
        script.chmod(0o700)
        engine = HubEngine([str(script), "hub"])
        try:
            for variant, start in STARTS.items():
                engine.setoption("variant", variant)
                engine.init()
                for clock, times in taken.items():
                    times += _game(engine, start, dict([clock]))
        finally:
            engine.quit()
            engine.p.communicate()
    for (kind, seconds), pairs in taken.items():
        times, pings = zip(*pairs, strict=True)
        late = sum(each > seconds for each in times)
        print(
            f"{kind} {seconds} s: median {statistics.median(times) / seconds:.0%} of it,"
            f" most {max(times) / seconds:.0%}; {late} of {len(times)} answers late"
            f" (the slowest ping took {max(pings) / seconds:.0%})."
            f" Target 0: {'MISSED' if late else 'met'}."
        )


def _game(engine, start, clock):
    """Each answer's time, beside a ping's, which shows what the machine's load alone costs."""
    moves, times = [], []
    while len(moves) < PLIES:
        asked = time.monotonic()
        move, reply = engine.go(start, " ".join(moves), **clock)
        answered = time.monotonic()
        engine.ping()
        times.append((answered - asked, time.monotonic() - answered))
        moves.append(move)
        if not reply and "win" in engine.info["score"]:
            break
    return times
