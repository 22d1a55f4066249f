"""A crowd on the home page, while the lobby changes many times a second."""

import asyncio
import re
import resource
import time
from contextlib import AsyncExitStack, closing
from itertools import pairwise

from django.db import connection
from websockets.asyncio.client import connect

from tests.benchmarks.site import load
from tests.benchmarks.site.seeding import guests
from tests.cast import guest, new_room
from tests.harness.site import Site

PEOPLE, SECONDS, CHANGES_A_SECOND = 1000, 10, 5
TOKEN = "benchmark"


def crowd_on_home():
    with Site(lanes=[], env={"CROWNHEAD_METRICS_TOKEN": TOKEN}, durable=True) as site, site.orm():
        asyncio.run(_measure(site, guests(PEOPLE)[1]))


async def _measure(site, cookies):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    gate, [web] = asyncio.Semaphore(40), site.webs
    async with AsyncExitStack() as stack:

        async def enter(cookie):
            async with gate:
                socket = await connect(
                    f"ws://127.0.0.1:{web.port}/ws/lobby/",
                    origin=web.url,
                    additional_headers={"Cookie": cookie},
                    proxy=None,
                    compression=None,
                    ping_interval=None,
                    open_timeout=60,
                )
            stack.callback(socket.transport.abort)
            while f'data-online="{PEOPLE}"' not in await socket.recv():
                pass
            return socket

        async def listen(socket, heard):
            async for message in socket:
                heard.append((time.perf_counter(), message))

        sockets = await asyncio.wait_for(asyncio.gather(*map(enter, cookies)), 120)
        heard = [[] for _ in sockets]
        for pair in zip(sockets, heard, strict=True):
            stack.callback(asyncio.create_task(listen(*pair)).cancel)
        renders, cpu, began = _renders(site), load.cpu_seconds(site.webs), time.perf_counter()
        for number in range(SECONDS * CHANGES_A_SECOND):
            code = await asyncio.to_thread(_replace_the_seat, site, number)
            changed = time.perf_counter()
            await asyncio.sleep(began + (number + 1) / CHANGES_A_SECOND - changed)
        await asyncio.sleep(3)
        seconds = time.perf_counter() - began
        renders, cpu = _renders(site) - renders, load.cpu_seconds(site.webs) - cpu

    versions = len(
        {text.partition('id="lobby-listing"')[2] for each in heard for _, text in each} - {""}
    )
    gap = min(b - a for each in heard for (a, _), (b, _) in pairwise(each))
    assert all(code in each[-1][1] for each in heard), "Someone missed the last change."
    print(f"{PEOPLE:,} people, {SECONDS * CHANGES_A_SECOND} changes in {SECONDS} s:")
    print(f"  {renders} renderings for {versions} versions sent (target: one each)")
    print(f"  At most {max(map(len, heard))} messages to a page, {gap:.2f} s or more apart (1 s)")
    print(f"  The last change reached all in {max(each[-1][0] for each in heard) - changed:.1f} s")
    print(f"  The web process used {cpu / seconds:.0%} of a core")


def _replace_the_seat(site, number):
    with closing(connection):
        room = new_room(guest(f"Host {number}"), public=True)
    site.sql("UPDATE rooms_room SET public = false WHERE public AND id < %s", [room.pk])
    return room.code


def _renders(site):
    metrics = site.visitor().get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    return round(float(re.search(r"^crownhead_lobby_renders_total (\S+)", metrics, re.M)[1]))
