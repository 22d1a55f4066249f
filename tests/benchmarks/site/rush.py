"""A crowd of new visitors beside games already going, on what `serve` runs on this machine."""

import asyncio
import gc
import math
import random
import re
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager
from functools import partial
from multiprocessing import get_context
from typing import NamedTuple

from django.db import connection

from config.server.launcher.process import wait_for
from games.rules.rulesets import AMERICAN
from tests.benchmarks.review.cost import bot_game
from tests.benchmarks.site import load
from tests.benchmarks.site.rush_visitors import GOOD_SECONDS, Visitor, crowd, files_by_page, ranked
from tests.benchmarks.site.seeding import live_tables
from tests.benchmarks.site.served import processes_of, served_site, web_processes_of
from tests.harness.browser import open_browser
from tests.harness.environment import set_up_django

CLOCK_SECONDS = 10
THINKS_FOR_SECONDS = (2, 4)
NORMAL_AFTER_SECONDS = 10
FIRST_RATE, FIXED_RATE, GENTLE_RATE = 480, 600, 60
RATE_STEP = 1.3
WARMING_VISITS = 6


class Scale(NamedTuple):
    games: int = 100
    seconds: int = 20
    steps: int = 4
    visits: int = 15
    reviews: int = 30


class Served:
    def __init__(self, site, web, scale, elsewhere):
        self.site, self.web, self.scale, self.elsewhere = site, web, scale, elsewhere
        self.files = {}

    def size(self):
        """The threads and megabytes of the web processes."""
        webs = web_processes_of(self.web)
        return sum(each.num_threads() for each in webs), load.memory_bytes(webs) / 2**20

    def visitor(self, **options):
        return Visitor(self.web.port, self.files, **options)

    def crowd(self, rate, seconds, **options):
        """It has a process of its own, or its work would be counted as the moves' latency."""
        come = partial(crowd, self.web.port, self.files, rate, seconds, **options)
        return asyncio.wrap_future(self.elsewhere.submit(come))

    async def settle(self):
        await load.until_quiet(processes_of(self.web), share=0.25)


@contextmanager
def serving(scale):
    with (
        served_site() as (site, web),
        ProcessPoolExecutor(1, get_context("spawn"), set_up_django) as elsewhere,
    ):
        elsewhere.submit(ranked, [], 0)  # Its imports are done before anything is timed.
        served = Served(site, web, scale, elsewhere)
        asyncio.run(served.settle())
        with open_browser() as browser:
            served.files = files_by_page(browser, web.url)
        yield served


class Standing:
    """The games that are already going: when each move was answered, and how long it took."""

    def __init__(self):
        self.moves, self.unanswered, self.lost, self.flagged = [], 0, 0, 0
        self.ending = False

    async def play(self, match, chance):
        await asyncio.sleep(chance.uniform(0, THINKS_FOR_SECONDS[0]))
        while match.can_move and not self.ending:
            try:
                latency = await asyncio.wait_for(match.move(chance), CLOCK_SECONDS)
            except Exception:
                self.unanswered += 1
                return
            self.moves.append((match.sent, latency))
            await asyncio.sleep(chance.uniform(*THINKS_FOR_SECONDS))

    def ms(self, rank, began, ended):
        return 1000 * ranked([took for at, took in self.moves if began <= at < ended], rank)


def _seed(games):
    with closing(connection):
        return live_tables(games)


@asynccontextmanager
async def standing_games(served):
    site, games, chance = served.site, Standing(), random.Random(1)
    tables = await asyncio.to_thread(_seed, served.scale.games)
    codes = [table.code for table in tables]
    [(first,)] = site.sql("SELECT min(game_id) FROM rooms_room WHERE code = ANY(%s)", [codes])

    def set_clocks(seconds):
        site.sql(
            "UPDATE games_game SET clock = %(clock)s, first_ms = %(ms)s, second_ms = %(ms)s,"
            " turn_started_at = now(), deadline_at = now() + %(ms)s * interval '1 ms'"
            " WHERE id >= %(first)s AND status = 'playing'",
            {"clock": f"{seconds}/move", "ms": 1000 * seconds, "first": first},
        )

    async with load.matches_at([served.web], tables) as matches:
        await served.settle()
        set_clocks(CLOCK_SECONDS)
        # The players' own garbage collection would be counted as the server's latency.
        gc.collect()
        gc.disable()
        playing = asyncio.gather(*(games.play(match, chance) for match in matches))
        try:
            yield games
        finally:
            games.ending = True
            await playing
            gc.enable()
        set_clocks(600)
        stored = dict(
            site.sql("SELECT code, ply FROM rooms_room r JOIN games_game g ON g.id = r.game_id")
        )
        told = (max(client.ply for client in match.clients) for match in matches)
        missing = sum(max(0, ply - stored[code]) for code, ply in zip(codes, told, strict=True))
        games.lost = games.unanswered + missing
        query = "SELECT count(*) FROM games_game WHERE id >= %s AND reason = 'time'"
        [(games.flagged,)] = site.sql(query, [first])


async def first_visit(served):
    times = []
    await warm_up(served)
    for _ in range(served.scale.visits):
        with closing(served.visitor(connections=1)) as visitor:
            began = time.perf_counter()
            await visitor.first_visit()
            times.append(1000 * (time.perf_counter() - began))
    median = statistics.median(times)
    print(f"  A first visit: {visitor.statuses.total()} requests, {median:.0f} ms", flush=True)
    return median


async def holds(served, rate):
    async with standing_games(served) as games:
        came = await served.crowd(rate, served.scale.seconds)
        threads, _ = served.size()
    p99 = games.ms(99, 0, math.inf)
    print(f"  {rate} a minute: {came}; {threads} threads; move p99 {p99:.0f} ms", flush=True)
    return came.was_served


def highest_rate(served, rate):
    """Step up or down until one rate has held and one has not, then close in between them."""
    good, bad = 0, math.inf
    for _ in range(served.scale.steps):
        if asyncio.run(holds(served, rate)):
            good = rate
        else:
            bad = rate
            # One step's backlog must not count against the next.
            for process in web_processes_of(served.web):
                process.kill()
            assert wait_for(served.web.answers, 60)
            asyncio.run(warm_up(served))
        between = math.sqrt(good * bad) or bad / RATE_STEP
        rate = round(good * RATE_STEP if bad == math.inf else between)
    print(f"  {good} a minute held, and {bad} did not.", flush=True)
    return good


async def warm_up(served):
    await served.settle()
    for _ in range(WARMING_VISITS):
        with closing(served.visitor()) as visitor:
            await visitor.first_visit()


async def overload(served, rate):
    """Rows for a quiet spell, a rush, and the time after it, in the same games."""
    seconds, sizes = served.scale.seconds, []

    async def watch_size():
        while True:
            sizes.append(served.size())
            await asyncio.sleep(1)

    async with standing_games(served) as games:
        watching = asyncio.create_task(watch_size())
        await asyncio.sleep(seconds)
        began, before = time.perf_counter(), sizes[-1]
        rush = await served.crowd(rate, seconds, patient=False)
        ended = began + seconds
        await asyncio.sleep(ended + NORMAL_AFTER_SECONDS - time.perf_counter())
        after = await served.crowd(GENTLE_RATE, seconds / 2)
        watching.cancel()
    print(f"  {rate} a minute: {rush}\n  Afterwards: {after}")
    spells = [(0, began), (began, ended), (ended + NORMAL_AFTER_SECONDS, math.inf)]
    print("  Move p50 before, in, after:", *(f"{games.ms(50, *each):.1f} ms" for each in spells))
    quiet, rushed, later = (games.ms(99, *each) for each in spells)
    threads, megabytes = map(max, zip(*sizes, strict=True))
    harm = [games.flagged, games.lost, rush.errors + after.errors]
    return [
        (f"At {rate}: games lost on time, moves lost, 500s", str(harm), "0", not any(harm)),
        compared("p99 of a move, rush and quiet, ms", rushed, quiet, at_most=3),
        compared("Threads, most and quiet", threads, before[0], at_most=2),
        compared("Memory, most and quiet, MB", megabytes, before[1], at_most=2),
        compared("10 s after: p99 of a move, and quiet, ms", later, quiet, at_most=3),
        (
            "10 s after: p95 from Play to board, and 503s",
            f"{after.to_board:.1f} s, {after.statuses[503]}",
            f"under {GOOD_SECONDS} s, 0",
            after.was_served and not after.statuses[503],
        ),
    ]


def game_to_review():
    from games.engine import search

    search.warm()
    return " ".join(bot_game(AMERICAN, 4, random.Random(0)))


async def reviews(served):
    """The seconds for one review alone and for the first of many, and how many saw a place."""
    site, count, placed = served.site, served.scale.reviews, set()
    moves = served.elsewhere.submit(game_to_review).result()
    with closing(served.visitor()) as importer:
        await importer.open("/")
        for _ in range(count + 4):
            await importer.request("/import/", {"text": moves})
    query = "SELECT public_id FROM games_game ORDER BY id DESC LIMIT %s"
    games = [game for (game,) in site.sql(query, [count + 4])]

    async def ask_and_watch(game):
        with closing(served.visitor()) as visitor:
            visitor.cookies = dict(importer.cookies)
            assert (await visitor.request(f"/g/{game}/review/", {})).status == 302
            while True:
                poll = await visitor.request(f"/g/{game}/review/", extra="HX-Request: true\r\n")
                if " in line" in poll.text:
                    placed.add(game)
                if not (every := re.search(r'hx-trigger="every (\d+)(m?)s"', poll.text)):
                    assert "accuracy" in poll.text
                    return
                await asyncio.sleep(int(every[1]) / (1000 if every[2] else 1))

    async def first_of(asked):
        began, tasks = time.perf_counter(), [asyncio.create_task(ask_and_watch(g)) for g in asked]
        done, waiting = await asyncio.wait(tasks, timeout=60, return_when="FIRST_COMPLETED")
        took = time.perf_counter() - began if done else math.inf
        # Those who were still being answered see their page.
        await asyncio.sleep(bool(waiting))
        for task in waiting:
            task.cancel()
        for task in done:
            task.result()
        site.sql("UPDATE reviews_review SET due_at = NULL, finished_at = NULL, done = 0")
        return took

    await first_of(games[:1])
    await served.settle()
    alone = statistics.median([await first_of([game]) for game in games[1:4]])
    placed.clear()
    first = await first_of(games[4:])
    print(f"  A review: {alone:.1f} s alone, {first:.1f} s as the first of {count}", flush=True)
    return alone, first, len(placed)


def compared(name, ours, theirs, *, at_most):
    ratio = ours / theirs if theirs else math.nan
    return (
        name,
        f"{ours:.1f} / {theirs:.1f} = {ratio:.2f}×",
        f"at most {at_most}×",
        ratio <= at_most,
    )


def in_full(first_rate=FIRST_RATE, **scale):
    with serving(Scale(**scale)) as served:
        asyncio.run(first_visit(served))
        alone, first, placed = asyncio.run(reviews(served))
        rate = highest_rate(served, first_rate)
        rows = asyncio.run(overload(served, 2 * (rate or first_rate)))
    asked = served.scale.reviews
    rows += [
        compared(f"The first of {asked} reviews, and one, s", first, alone, at_most=2),
        ("The others who saw their place", str(placed), str(asked - 1), placed >= asked - 1),
    ]
    for name, figure, target, met in rows:
        print(f"{name:48}{figure:>26}  {target}: {'met' if met else 'MISSED'}")


async def at_a_fixed_rate(served, rate=FIXED_RATE):
    await first_visit(served)
    async with standing_games(served) as games:
        began = time.perf_counter()
        came = await served.crowd(rate, served.scale.seconds, patient=False)
        ended = time.perf_counter()
    times = ", ".join(f"p{rank} {games.ms(rank, began, ended):.0f} ms" for rank in (50, 90, 99))
    print(f"  {rate} a minute: {came}; {came.errors} 500s")
    print(f"  A move: {times}; {games.flagged} lost on time, {games.lost} moves lost", flush=True)


def in_short():
    with serving(Scale(seconds=15)) as served:
        asyncio.run(at_a_fixed_rate(served))
