"""The move path beside its floor, both measured in one run."""

import asyncio
import gc
import statistics
from typing import NamedTuple

from tests.benchmarks.site import load
from tests.benchmarks.site.floor import floors
from tests.benchmarks.site.seeding import live_tables
from tests.harness.site import Site

GAMES, WARM_UP_GAMES = 1000, 50
MOVES_A_SECOND, SECONDS, PEAK_SECONDS = 100, 30, 8
RUNS = 3


class Figures(NamedTuple):
    cpu_ms: float
    p50_ms: float
    p99_ms: float
    peak: float
    socket_kb: float


ROWS = [
    ("CPU per move, ms", "at most", 2),
    ("To the opponent, p50, ms", "at most", 3),
    ("To the opponent, p99, ms", "at most", 5),
    ("Peak moves a second", "at least", 0.33),
    ("Memory per socket, KB", "at most", 1.5),
]


async def measure(webs, everyone, tables):
    """The figures, and the mean size of a pushed board. CPU is that of `everyone`."""
    async with load.matches_at(webs, tables[GAMES:]) as warm_up:
        await load.flat_out(warm_up, seconds=0.3, at_once=5)
        await load.until_quiet(everyone)
        empty = load.memory_bytes(webs)
        async with load.matches_at(webs, tables[:GAMES]) as matches:
            await load.until_quiet(everyone)
            # The players' own garbage collection would be counted as the server's latency.
            gc.collect()
            gc.disable()
            cpu = load.cpu_seconds(everyone)
            latencies = await load.steady(matches, MOVES_A_SECOND, SECONDS)
            cpu = load.cpu_seconds(everyone) - cpu
            memory = load.memory_bytes(webs) - empty
            size = statistics.mean(len(c.board.encode()) for m in matches for c in m.clients)
            peak = await load.flat_out(matches, PEAK_SECONDS)
            gc.enable()
    p50, p99 = (1000 * load.percentile(latencies, rank) for rank in (50, 99))
    return Figures(1000 * cpu / len(latencies), p50, p99, peak, memory / (2 * GAMES) / 1024), size


def one_run(webs):
    with Site(webs=webs, durable=True) as site:
        with site.orm():
            tables = live_tables(GAMES + WARM_UP_GAMES)
        everyone = [*site.webs, *site.workers]
        ours, size = asyncio.run(measure(site.webs, everyone, tables))
        for process in everyone:
            process.kill()
        with floors(site, round(size)) as relays:
            floor, _ = asyncio.run(measure(relays, relays, tables))
    print(f"A board is {size:.0f} bytes.\n  ours  {_rounded(ours)}\n  floor {_rounded(floor)}")
    return ours, floor


def against_the_floor(webs=1, runs=RUNS):
    results = [one_run(webs) for _ in range(runs)]
    print(f"{'Median of ' + str(runs):28}{'ours':>9}{'floor':>9}{'ratio':>8}  target")
    for index, (name, bound, target) in enumerate(ROWS):
        ours, floor = (statistics.median(run[who][index] for run in results) for who in (0, 1))
        ratio = statistics.median(run[0][index] / run[1][index] for run in results)
        met = ratio <= target if bound == "at most" else ratio >= target
        verdict = "met" if met else "MISSED"
        print(f"{name:28}{ours:9.2f}{floor:9.2f}{ratio:7.2f}×  {bound} {target}×: {verdict}")


def _rounded(figures):
    return ", ".join(f"{name} {value:.2f}" for name, value in figures._asdict().items())
