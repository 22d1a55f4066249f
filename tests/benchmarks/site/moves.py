"""The move path beside the last release's and its floor, all measured in one run."""

import asyncio
import gc
import statistics
from typing import NamedTuple

from tests.benchmarks.release import TODAY, SiteOf, released_code
from tests.benchmarks.site import load
from tests.benchmarks.site.floor import floors
from tests.benchmarks.site.seeding import Table

GAMES, WARM_UP_GAMES = 1000, 50
MOVES_A_SECOND, SECONDS, PEAK_SECONDS = 100, 15, 5
RUNS = 3


class Figures(NamedTuple):
    cpu_ms: float
    p50_ms: float
    p99_ms: float
    peak: float
    socket_kb: float


ROWS = [
    ("CPU per move, ms", "at most", 1.2),
    ("To the opponent, p50, ms", "at most", 1.5),
    ("To the opponent, p99, ms", "at most", 5),
    ("Peak moves a second", "at least", 0.8),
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


def site_and_floor(code, webs, with_floor):
    with SiteOf(code, webs=webs, durable=True) as site:
        seeded = site.call("tests.benchmarks.site.seeding:live_tables", GAMES + WARM_UP_GAMES)
        tables = [Table(*table) for table in seeded]
        everyone = [*site.webs, *site.workers]
        figures, size = asyncio.run(measure(site.webs, everyone, tables))
        if not with_floor:
            return figures, None
        for process in everyone:
            process.kill()
        with floors(site, round(size)) as relays:
            return figures, asyncio.run(measure(relays, relays, tables))[0]


def one_run(release, webs):
    ours, floor = site_and_floor(TODAY, webs, with_floor=True)
    released, _ = site_and_floor(release, webs, with_floor=False)
    run = {"ours": ours, "release": released, "floor": floor}
    for who, figures in run.items():
        print(f"{who:8}{_rounded(figures)}", flush=True)
    return run


def against_the_floor(webs=1, runs=RUNS):
    with released_code() as release:
        report([one_run(release, webs) for _ in range(runs)])


def report(runs):
    print(f"{'Median of ' + str(len(runs)):28}{'ours':>9}{'release':>9}{'floor':>9}", end="")
    print(f"{'ours/release':>15}{'release/floor':>15}{'ours/floor':>15}  target")
    pairs = [("ours", "release"), ("release", "floor"), ("ours", "floor")]
    for index, (name, bound, target) in enumerate(ROWS):
        values = [statistics.median(run[who][index] for run in runs) for who in runs[0]]
        ratios = [statistics.median(r[a][index] / r[b][index] for r in runs) for a, b in pairs]
        met = ratios[-1] <= target if bound == "at most" else ratios[-1] >= target
        cells = [f"{value:9.2f}" for value in values] + [f"{ratio:14.2f}×" for ratio in ratios]
        print(f"{name:28}{''.join(cells)}  {bound} {target}×: {'met' if met else 'MISSED'}")


def _rounded(figures):
    return ", ".join(f"{name} {value:.2f}" for name, value in figures._asdict().items())
