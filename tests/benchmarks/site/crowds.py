"""Many sockets at once: spread over many games, and all in one."""

import asyncio
import random
import time

from tests.benchmarks.site import load
from tests.benchmarks.site.seeding import guests, live_tables
from tests.harness.site import Site

SOCKETS, SPECTATORS = 10_000, 500


def many_sockets():
    async def run(site, tables):
        await load.until_quiet(site.workers)
        empty, began = load.memory_bytes(site.webs), time.perf_counter()
        async with load.matches_at(site.webs, tables) as matches:
            print(f"{SOCKETS:,} sockets opened in {time.perf_counter() - began:.0f} s.")
            await load.until_quiet(site.webs, share=0.4)
            cpu = load.cpu_seconds(site.webs)
            latencies = await load.steady(matches, per_second=100, seconds=30)
            cpu = load.cpu_seconds(site.webs) - cpu
            memory = load.memory_bytes(site.webs)
        print(f"{memory / 2**20:.0f} MB in all, {(memory - empty) / SOCKETS / 1024:.0f} KB each.")
        print(f"At 100 moves a second: {cpu / 30:.0%} of a core, {_spread(latencies)}.")

    with Site(durable=True) as site:
        with site.orm():
            tables = live_tables(SOCKETS // 2)
        asyncio.run(run(site, tables))


def many_spectators():
    async def run(site, tables, cookies):
        chance, to_opponent, to_everyone, cpu = random.Random(1), [], [], 0
        await load.until_quiet(site.workers)
        for table in tables:
            crowd = [(site.webs[0], table.code, cookie) for cookie in cookies]
            async with (
                load.matches_at(site.webs, [table]) as (match,),
                load.connected(crowd) as fans,
            ):
                match.spectators = fans
                await load.until_quiet(site.webs)
                cpu -= load.cpu_seconds(site.webs)
                while match.can_move and len(to_opponent) < 100:
                    to_opponent.append(await match.move(chance))
                    to_everyone.append(max(fan.arrived for fan in fans) - match.sent)
                    await asyncio.sleep(0.1)
                cpu += load.cpu_seconds(site.webs)
            if len(to_opponent) == 100:
                break
        print(f"{SPECTATORS} spectators, {len(to_opponent)} moves.")
        print(f"To the opponent: {_spread(to_opponent)}.")
        print(f"To the last spectator: {_spread(to_everyone)}.")
        print(f"CPU per move: {1000 * cpu / len(to_opponent):.1f} ms.")

    with Site(durable=True) as site:
        with site.orm():
            tables, (_, cookies) = live_tables(6), guests(SPECTATORS)
        asyncio.run(run(site, tables, cookies))


def _spread(latencies):
    return ", ".join(f"p{n} {1000 * load.percentile(latencies, n):.1f} ms" for n in (50, 99))
