"""From Start until the last of an event's players has their board, beside live games."""

import asyncio
import json
import random
import re
import statistics
import time

from websockets.asyncio.client import connect

from rooms.events.models import Entrant, Event
from tests.benchmarks.site import load
from tests.benchmarks.site.seeding import guests, live_tables
from tests.cast import eventually
from tests.harness.site import Site

SIZES, ROUNDS, LIVE_GAMES = (64, 256), 3, 10
MOST_RATIO, MOST_SECONDS = 6, 10
THINKING_SECONDS = 1
CSRF = "x" * 32

_CALLED = re.compile(r' data-(?:game|called-to)="(/r/\w+/)"')
_TURN = re.compile(r' data-turn="([^"]*)"')
_CHARGED = """
    SELECT room.code, move.ply, coalesce(earlier.time_left_ms, 3600000) - move.time_left_ms
    FROM games_move AS move
    JOIN games_move AS earlier ON earlier.game_id = move.game_id AND earlier.ply = move.ply - 2
    JOIN rooms_room AS room ON room.game_id = move.game_id
"""


async def _request(web, line, cookie):
    reader, writer = await asyncio.open_connection("127.0.0.1", web.port)
    writer.write(
        f"{line} HTTP/1.1\r\nHost: 127.0.0.1:{web.port}\r\nConnection: close\r\n"
        f"Cookie: {cookie}; csrftoken={CSRF}\r\nX-CSRFToken: {CSRF}\r\n"
        "Content-Length: 0\r\n\r\n".encode()
    )
    answer = await reader.read()
    writer.close()
    if answer[9:12] == b"503":
        # As the page that says that the site is busy does.
        await asyncio.sleep(int(re.search(rb"Retry-After: (\d+)", answer)[1]))
        return await _request(web, line, cookie)
    assert answer[9:12] in (b"200", b"302"), answer[:200]
    return answer.decode()


def _socket(web, path, cookie):
    options = {"proxy": None, "compression": None, "ping_interval": None, "max_queue": None}
    return connect(
        f"ws://127.0.0.1:{web.port}/ws{path}",
        origin=web.url,
        additional_headers={"Cookie": cookie},
        open_timeout=load.PATIENCE,
        **options,
    )


async def _go_to_the_board(web, lobby, cookie):
    """As the page does, less its pause for the sound. Gives the room's socket, and the time."""
    while not (called := _CALLED.search(await lobby.recv())):
        pass
    lobby.transport.abort()
    assert 'data-status="playing"' in await _request(web, f"GET {called[1]}", cookie)
    socket = await _socket(web, called[1], cookie)
    while 'id="board"' not in await socket.recv():
        pass
    return socket, time.perf_counter()


async def _keep_playing(match, code, thoughts, stop):
    """Notes how long each move was thought over, and how long it took to reach the opponent."""
    chance = random.Random(code)
    await asyncio.sleep(chance.uniform(0, THINKING_SECONDS))
    while match.can_move and not stop.is_set():
        ply = match.clients[0].ply
        mover, opponent = match.clients[ply % 2], match.clients[1 - ply % 2]
        sent = time.perf_counter()
        thought = round(1000 * (sent - mover.arrived))
        move = {"turn": _TURN.search(mover.board)[1], "move": chance.choice(mover.legal)}
        await mover.socket.send(json.dumps(move | {"thought": thought}))
        for client in (opponent, mover):
            await client.reach(ply + 1)
        thoughts[code, ply + 1] = thought, opponent.arrived - sent
        await asyncio.sleep(THINKING_SECONDS)


async def _start_a_round(site, url, organiser, cookies, tables, thoughts):
    (web,), stop = site.webs, asyncio.Event()
    lobbies = [await _socket(web, url, cookie) for cookie in cookies]
    async with load.matches_at(site.webs, tables) as matches:
        await load.until_quiet([web, *site.workers], share=0.2)
        playing = asyncio.gather(
            *(
                _keep_playing(m, t.code, thoughts, stop)
                for m, t in zip(matches, tables, strict=True)
            )
        )
        await asyncio.sleep(2 * THINKING_SECONDS)
        began = time.perf_counter()
        _, *seated = await asyncio.gather(
            _request(web, f"POST {url}start/", organiser),
            *(_go_to_the_board(web, *each) for each in zip(lobbies, cookies, strict=True)),
        )
        stop.set()
        await playing
    for socket, _ in seated:
        socket.transport.abort()
    return max(at for _, at in seated) - began


def _settle_at_random(site, event, chance):
    """Straight into the tables, so that the next round has scores to pair by."""
    for pairing in event.pairings.filter(result=""):
        pairing.result = chance.choice(["first", "second", "draw"])
        pairing.save()
    site.sql(
        "UPDATE games_game SET status = 'over', result = 'draw', reason = 'agreement', "
        "deadline_at = NULL WHERE binding"
    )


def _time_lost_ms(site, thoughts):
    """What each move's clock was charged beyond its player's thought.

    A game's first is left out, since its turn began before the player was there.
    """
    return [
        spent - thoughts[code, ply][0]
        for code, ply, spent in site.sql(_CHARGED)
        if (code, ply - 1) in thoughts and (code, ply) in thoughts
    ]


def starting_a_round(sizes=SIZES):
    chance, seconds, lost, waits = random.Random(1), {size: [] for size in sizes}, [], []
    with Site(lanes=["clock"], durable=True) as site, site.orm():
        eventually(lambda: site.sql("SELECT 1 FROM games_heartbeat"))
        asyncio.run(load.until_quiet(site.workers))
        events = {}
        for size in sizes:
            (organiser, *players), cookies = guests(1 + size)
            terms = {"format": "swiss", "variant": "american", "clock": "5+3", "rounds": 8}
            event = Event.objects.create(title="Benchmark", organiser=organiser, **terms)
            Entrant.objects.bulk_create(Entrant(event=event, player=each) for each in players)
            events[size] = event, cookies
        for _ in range(ROUNDS):
            for size, (event, (organiser, *cookies)) in events.items():
                tables, thoughts = live_tables(LIVE_GAMES), {}
                url = event.get_absolute_url()
                run = _start_a_round(site, url, organiser, cookies, tables, thoughts)
                seconds[size].append(asyncio.run(run))
                _settle_at_random(site, event, chance)
                if size == max(sizes):
                    lost += _time_lost_ms(site, thoughts)
                    waits += [wait for _, wait in thoughts.values()]
    small, large = (statistics.median(seconds[size]) for size in sizes)
    for size, times in seconds.items():
        print(f"{size} players: {', '.join(f'{each:.2f}' for each in times)} s.")
    slowest = max(seconds[max(sizes)])
    print(
        f"Medians: {large / small:.2f}×; at most {MOST_RATIO}×: {_met(large / small <= MOST_RATIO)}"
    )
    print(f"Slowest: {slowest:.2f} s; under {MOST_SECONDS} s: {_met(slowest < MOST_SECONDS)}")
    spread = f"p50 {1000 * load.percentile(waits, 50):.0f} ms, most {1000 * max(waits):.0f} ms"
    print(f"{len(waits)} moves elsewhere, to the opponent: {spread}.")
    print(f"Charged to a clock beyond its player's thought: at most {max(lost)} ms.")


def _met(is_met):
    return "met" if is_met else "MISSED"
