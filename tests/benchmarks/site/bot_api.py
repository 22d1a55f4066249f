"""What a move costs the site when bots make it, beside the same games played through sockets."""

import asyncio
import json
import statistics
import time
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp

from games.models import Seat
from games.people.programs import tokens
from games.players.models import Player
from games.rules.rulesets import AMERICAN
from games.rules.sides import Side
from games.rules.state import state_after
from rooms.api.shapes import hops
from rooms.models import Room
from tests.benchmarks.site import load
from tests.benchmarks.site.seeding import live_tables
from tests.harness.site import Site

GAMES, MOVES_A_SECOND, SECONDS, RUNS, TARGET = 100, 100, 10, 3, 1.5


class BotMatch:
    """Two bots, each with its event stream, its game stream and a connection for its moves."""

    def __init__(self, game, sessions):
        self.game, self.sessions = game, sessions
        self.state = state_after(AMERICAN, game.start, game.path_list)

    @property
    def can_move(self):
        return not self.state.outcome

    async def open(self, stack):
        self.streams = []
        for session in self.sessions:
            for path in ("stream/event", f"bot/game/stream/{self.game.public_id}"):
                response = await stack.enter_async_context(session.get(f"/api/{path}"))
                await _next_line(response)
            self.streams.append(response)

    async def move(self, chance):
        move, began = chance.choice(self.state.legal), time.perf_counter()
        session = self.sessions[list(Side).index(self.state.position.turn)]
        self.state, sent = self.state.after(move), hops(AMERICAN.key, str(move))
        for hop in sent.split():
            async with session.post(f"/api/bot/game/{self.game.public_id}/move/{hop}") as answer:
                await answer.read()
        for stream in self.streams:
            while not (await _next_line(stream))["moves"].endswith(sent):
                pass
        return time.perf_counter() - began


async def _next_line(response):
    async with asyncio.timeout(load.PATIENCE):
        while (line := await response.content.readline()) == b"\n":
            pass
    return json.loads(line)


def _handed_to_bots(tables):
    """Each table's game, and a token for each of its seats."""
    rooms = Room.objects.filter(code__in=[table.code for table in tables]).select_related("game")
    seats = Seat.objects.filter(game__in=rooms.values("game"))
    Player.objects.filter(pk__in=seats.values("player")).update(kind=Player.Kind.PROGRAM)
    return [
        (room.game, [tokens.issue(seat.player) for seat in room.game.seats.order_by("side")])
        for room in rooms.order_by("game")
    ]


@asynccontextmanager
async def _bot_matches(url, games):
    def session(token):
        headers = {"Authorization": f"Bearer {token}"}
        patient = aiohttp.ClientTimeout()
        return aiohttp.ClientSession(url, headers=headers, raise_for_status=True, timeout=patient)

    async with AsyncExitStack() as stack:
        matches = []
        for game, pair in games:
            sessions = [await stack.enter_async_context(session(token)) for token in pair]
            matches.append(BotMatch(game, sessions))
            await matches[-1].open(stack)
        yield matches


async def _cpu_ms(site, opening, rate, seconds):
    async with opening as matches:
        await load.steady(matches, rate, 1)
        await asyncio.sleep(2)
        everyone = [*site.webs, *site.workers]
        before = load.cpu_seconds(everyone)
        moves = await load.steady(matches, rate, seconds)
        return 1000 * (load.cpu_seconds(everyone) - before) / len(moves)


def beside_sockets(runs=RUNS, rate=MOVES_A_SECOND, seconds=SECONDS):
    ratios = []
    with Site(lanes=["clock"], durable=True) as site:
        for _ in range(runs):
            with site.orm():
                tables, games = live_tables(GAMES), _handed_to_bots(live_tables(GAMES))
            sockets = asyncio.run(_cpu_ms(site, load.matches_at(site.webs, tables), rate, seconds))
            bots = asyncio.run(_cpu_ms(site, _bot_matches(site.url, games), rate, seconds))
            print(f"CPU per move: by socket {sockets:.2f} ms, by the API {bots:.2f} ms", flush=True)
            ratios.append(bots / sockets)
    ratio = statistics.median(ratios)
    verdict = "met" if ratio <= TARGET else "MISSED"
    print(f"{2 * GAMES} bots, median of {runs}: {ratio:.2f}×, at most {TARGET}×: {verdict}")
