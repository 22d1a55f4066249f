"""Whether the largest import holds live games up."""

import asyncio
import time

from tests.benchmarks.pdn.growth import collection
from tests.benchmarks.site import load
from tests.benchmarks.site.seeding import live_tables
from tests.harness.site import Site

IMPORTED, LIVE_GAMES, SECONDS = 10_000, 500, 20


def beside_live_games():
    file = collection(IMPORTED)

    async def run(site, tables):
        async with load.matches_at(site.webs, tables) as matches:
            await load.until_quiet([*site.webs, *site.workers])
            before = await load.steady(matches, per_second=100, seconds=SECONDS)
            began = time.monotonic()
            during, answer = await asyncio.gather(
                load.steady(matches, per_second=100, seconds=SECONDS),
                asyncio.to_thread(site.visitor().post, "/import/", files={"file": file}),
            )
        answer.raise_for_status()
        ((read,),) = site.sql("SELECT count(*) FROM imports_entry")
        assert 0 < read < IMPORTED, "The import did not last for the whole measurement."
        print(f"{read:,} games were imported in {time.monotonic() - began:.0f} s.")
        for rank in (50, 99):
            quiet, busy = (1000 * load.percentile(times, rank) for times in (before, during))
            print(f"p{rank}: {quiet:.1f} ms before, {busy:.1f} ms during, {busy / quiet:.2f}×")

    with Site(durable=True) as site:
        with site.orm():
            tables = live_tables(LIVE_GAMES)
        asyncio.run(run(site, tables))
