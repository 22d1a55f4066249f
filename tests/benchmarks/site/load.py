"""The players of a benchmark: real sockets that choose among the moves their board offers."""

import asyncio
import json
import random
import re
import resource
import statistics
import time
from contextlib import asynccontextmanager, suppress

import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 120
_PLY, _TURN, _LEGAL = (re.compile(f' data-{name}="([^"]*)"') for name in ("ply", "turn", "legal"))


class Client:
    """One socket, which remembers the last board that it was sent."""

    def __init__(self, socket):
        self.socket, self.board, self.ply, self.arrived = socket, "", -1, 0.0
        self._news = asyncio.Event()
        self.reader = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(ConnectionClosed):
            async for message in self.socket:
                if ply := _PLY.search(message):
                    self.arrived, self.ply = time.perf_counter(), int(ply[1])
                    self.board = message
                    self._news.set()
                elif 'id="refusal"' in message:
                    raise AssertionError(message)

    async def reach(self, ply):
        async with asyncio.timeout(PATIENCE):
            while self.ply < ply:
                self._news.clear()
                await self._news.wait()

    @property
    def legal(self):
        found = _LEGAL.search(self.board)
        return found[1].split() if found else []


class Match:
    def __init__(self, clients, spectators=()):
        self.clients, self.spectators = clients, spectators

    @property
    def can_move(self):
        return bool(self.clients[self.clients[0].ply % 2].legal)

    async def move(self, chance):
        """Play one move, and give the seconds until the opponent's socket had it."""
        ply = self.clients[0].ply
        mover, opponent = self.clients[ply % 2], self.clients[1 - ply % 2]
        fields = {"turn": _TURN.search(mover.board)[1], "move": chance.choice(mover.legal)}
        self.sent = time.perf_counter()
        await mover.socket.send(json.dumps(fields))
        for client in (opponent, mover, *self.spectators):
            await client.reach(ply + 1)
        return opponent.arrived - self.sent


@asynccontextmanager
async def connected(seats):
    """Clients for (web process, room code, cookie) triples, each once it has its first board."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    gate, clients = asyncio.Semaphore(40), []

    async def enter(web, code, cookie):
        async with gate:
            socket = await connect(
                f"ws://127.0.0.1:{web.port}/ws/r/{code}/",
                origin=web.url,
                additional_headers={"Cookie": cookie},
                proxy=None,
                compression=None,
                ping_interval=None,
                open_timeout=PATIENCE,
            )
            clients.append(client := Client(socket))
            await client.reach(0)
            return client

    try:
        yield await asyncio.gather(*(enter(*seat) for seat in seats))
        assert not any(client.reader.done() for client in clients), "A socket was dropped."
    finally:
        for client in clients:
            client.reader.cancel()
            client.socket.transport.abort()


@asynccontextmanager
async def matches_at(webs, tables):
    """With two web processes, opponents are on different ones."""
    seats = [
        (webs[(number + side) % len(webs)], table.code, table.cookies[side])
        for number, table in enumerate(tables)
        for side in (0, 1)
    ]
    async with connected(seats) as clients:
        yield [Match(pair) for pair in zip(clients[::2], clients[1::2], strict=True)]


async def steady(matches, per_second, seconds):
    """Moves that arrive at random at this mean rate, whether or not earlier ones are answered."""
    chance, idle, moves = random.Random(1), [match for match in matches if match.can_move], []

    async def play(match):
        latency = await match.move(chance)
        if match.can_move:
            idle.append(match)
        return latency

    due = time.perf_counter()
    for _ in range(per_second * seconds):
        due += chance.expovariate(per_second)
        await asyncio.sleep(max(0, due - time.perf_counter()))
        moves.append(asyncio.create_task(play(idle.pop(0))))
    return await asyncio.gather(*moves)


async def flat_out(matches, seconds, at_once=50):
    """Moves a second, when each of `at_once` lines sends a move as soon as its last is answered."""
    chance, idle = random.Random(2), [match for match in matches if match.can_move]
    began = time.perf_counter()

    async def line():
        count = 0
        while time.perf_counter() - began < seconds:
            match = idle.pop(0)
            await match.move(chance)
            count += 1
            if match.can_move:
                idle.append(match)
        return count

    counts = await asyncio.gather(*(line() for _ in range(at_once)))
    return sum(counts) / (time.perf_counter() - began)


def cpu_seconds(processes):
    times = [psutil.Process(process.pid).cpu_times() for process in processes]
    return sum(each.user + each.system for each in times)


def memory_bytes(processes):
    return sum(psutil.Process(process.pid).memory_info().rss for process in processes)


async def until_quiet(processes, share=0.15):
    """Wait for start-up work, such as the engine's compile or a crowd's presence, to end."""
    for _ in range(PATIENCE):
        before = cpu_seconds(processes)
        await asyncio.sleep(1)
        if cpu_seconds(processes) - before < share:
            return
    raise AssertionError("The processes never became idle.")


def percentile(values, rank):
    return statistics.quantiles(values, n=100, method="inclusive")[rank - 1]
