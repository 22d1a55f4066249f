"""The move path beside its two floors, all measured in one run."""

import asyncio
import gc
import statistics
from typing import NamedTuple

from tests.benchmarks.site import load
from tests.benchmarks.site.floor import floors
from tests.benchmarks.site.seeding import live_tables
from tests.harness.site import Site

GAMES, WARM_UP_GAMES = 1000, 50
MOVES_A_SECOND, SECONDS, PEAK_SECONDS = 100, 15, 5
RUNS = 3


class Figures(NamedTuple):
    cpu_ms: float
    p50_ms: float
    p99_ms: float
    peak: float
    socket_kb: float

    def __str__(self):
        return ", ".join(f"{name} {value:.2f}" for name, value in self._asdict().items())


ROWS = [
    ("CPU per move, ms", "at most", 1.2),
    ("To the opponent, p50, ms", "at most", 1.5),
    ("To the opponent, p99, ms", "at most", 5),
    ("Peak moves a second", "at least", 0.8),
    ("Memory per socket, KB", "at most", 1.5),
]


async def measure(webs, everyone, tables, seconds=SECONDS, peak_seconds=PEAK_SECONDS):
    """The figures, and the mean size of a pushed board. CPU is that of `everyone`."""
    async with load.matches_at(webs, tables[:WARM_UP_GAMES]) as warm_up:
        await load.flat_out(warm_up, seconds=0.3, at_once=5)
        await load.until_quiet(everyone)
        empty = load.memory_bytes(webs)
        async with load.matches_at(webs, tables[WARM_UP_GAMES:]) as matches:
            await load.until_quiet(everyone)
            # The players' own garbage collection would be counted as the server's latency.
            gc.collect()
            gc.disable()
            cpu = load.cpu_seconds(everyone)
            latencies = await load.steady(matches, MOVES_A_SECOND, seconds)
            cpu = load.cpu_seconds(everyone) - cpu
            socket_kb = (load.memory_bytes(webs) - empty) / (2 * len(matches)) / 1024
            size = statistics.mean(len(c.board.encode()) for m in matches for c in m.clients)
            peak = await load.flat_out(matches, peak_seconds)
            gc.enable()
    p50, p99 = (1000 * load.percentile(latencies, rank) for rank in (50, 99))
    return Figures(1000 * cpu / len(latencies), p50, p99, peak, socket_kb), size


def one_run(webs):
    run = {}
    with Site(webs=webs, durable=True) as site:
        with site.orm():
            tables = live_tables(WARM_UP_GAMES + GAMES)
        everyone = [*site.webs, *site.workers]
        run["ours"], size = asyncio.run(measure(site.webs, everyone, tables))
        for process in everyone:
            process.kill()
        for name in ("relay", "durable"):
            with floors(site, round(size), durable=name == "durable") as relays:
                run[name], _ = asyncio.run(measure(relays, relays, tables))
    for name, figures in run.items():
        print(f"{name:8}{figures}", flush=True)
    return run


def against_the_floors(webs=1, runs=RUNS):
    runs = [one_run(webs) for _ in range(runs)]
    heads = "".join(f"{head:>14}" for head in (*runs[0], "ours/relay", "ours/durable"))
    print(f"{'Median of ' + str(len(runs)):28}{heads}  target")
    for index, (name, bound, target) in enumerate(ROWS):
        values = [statistics.median(run[who][index] for run in runs) for who in runs[0]]
        ratios = [
            statistics.median(run["ours"][index] / run[floor][index] for run in runs)
            for floor in ("relay", "durable")
        ]
        met = ratios[-1] <= target if bound == "at most" else ratios[-1] >= target
        cells = [f"{value:14.2f}" for value in values] + [f"{ratio:13.2f}×" for ratio in ratios]
        print(f"{name:28}{''.join(cells)}  {bound} {target}×: {'met' if met else 'MISSED'}")
