"""From Start until the last of an event's players has their board, beside live games.

Then they all reload the event's page at one moment.
"""

import asyncio
import gzip
import json
import random
import re
import statistics
import time
from typing import NamedTuple

from websockets.asyncio.client import connect

from rooms.events.models import Entrant, Event
from tests.benchmarks.site import load
from tests.benchmarks.site.seeding import guests, live_tables
from tests.benchmarks.site.served import processes_of, served_site, web_processes_of

SIZES, ROUNDS, LIVE_GAMES = (64, 256), 3, 10
MOST_RATIO, MOST_SECONDS = 6, 10
THINKING_SECONDS = 1
CSRF = "x" * 32
ANSWER_WITHIN_SECONDS = 4
"""After which `live.js` gives a socket up."""

_CALLED = re.compile(r' data-(?:game|called-to)="(/r/\w+/)"')
_AVATAR = re.compile(r'src="(/p/[^"]+/avatar\.svg)"')
_TURN = re.compile(r' data-turn="([^"]*)"')
_CHARGED = """
    SELECT room.code, move.ply, coalesce(earlier.time_left_ms, 3600000) - move.time_left_ms
    FROM games_move AS move
    JOIN games_move AS earlier ON earlier.game_id = move.game_id AND earlier.ply = move.ply - 2
    JOIN rooms_room AS room ON room.game_id = move.game_id
"""


class Times(NamedTuple):
    page: float
    """Seconds until the last player's page has come, with a board that takes moves by POST."""
    socket: float
    """Until the last socket has brought the board too."""
    cpu: float
    """Of the web processes."""


async def _request(web, line, cookie, extra="", turned_away=None):
    reader, writer = await asyncio.open_connection("127.0.0.1", web.port)
    writer.write(
        f"{line} HTTP/1.1\r\nHost: 127.0.0.1:{web.port}\r\nConnection: close\r\n{extra}"
        f"Cookie: {cookie}; csrftoken={CSRF}\r\nX-CSRFToken: {CSRF}\r\n"
        "Accept-Encoding: gzip\r\nContent-Length: 0\r\n\r\n".encode()
    )
    answer = await reader.read()
    writer.close()
    if answer[9:12] == b"503":
        if turned_away is not None:
            turned_away.add(cookie)
        # As the page that says that the site is busy does.
        await asyncio.sleep(int(re.search(rb"Retry-After: (\d+)", answer)[1]))
        return await _request(web, line, cookie, extra, turned_away)
    assert answer[9:12] in (b"200", b"302"), answer[:200]
    head, _, body = answer.partition(b"\r\n\r\n")
    return (gzip.decompress(body) if b"Content-Encoding: gzip" in head else body).decode()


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
    """As a browser that has the static files does, less the page's pause for the sound.

    Gives the room's socket, and when the page and then the socket had the board.
    """
    while not (called := _CALLED.search(await lobby.recv())):
        pass
    page = await _request(web, f"GET {called[1]}", cookie)
    assert 'data-status="playing"' in page
    drawn = time.perf_counter()
    lobby.transport.abort()
    # The event's page has shown the player's own face, but not the opponent's.
    face = _request(web, f"GET {_AVATAR.search(page)[1]}", cookie)
    _, (socket, live) = await asyncio.gather(face, _open_the_line(web, called[1], cookie))
    return socket, drawn, live


async def _open_the_line(web, url, cookie):
    for failures in range(load.PATIENCE):
        socket = None
        try:
            async with asyncio.timeout(ANSWER_WITHIN_SECONDS * min(1 + failures, 4)):
                socket = await _socket(web, url, cookie)
                while 'id="board"' not in await socket.recv():
                    pass
            return socket, time.perf_counter()
        except TimeoutError:
            if socket:
                socket.transport.abort()
            await _request(web, f"GET {url}", cookie, "HX-Request: true\r\n")
    raise AssertionError("A socket never brought the board.")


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


async def _start_a_round(web, url, organiser, cookies, tables, thoughts):
    stop, webs = asyncio.Event(), web_processes_of(web)
    lobbies = [await _socket(web, url, cookie) for cookie in cookies]
    async with load.matches_at([web], tables) as matches:
        await load.until_quiet(processes_of(web), share=0.25)
        playing = asyncio.gather(
            *(
                _keep_playing(m, t.code, thoughts, stop)
                for m, t in zip(matches, tables, strict=True)
            )
        )
        await asyncio.sleep(2 * THINKING_SECONDS)
        began, cpu = time.perf_counter(), load.cpu_seconds(webs)
        _, *seated = await asyncio.gather(
            _request(web, f"POST {url}start/", organiser),
            *(_go_to_the_board(web, *each) for each in zip(lobbies, cookies, strict=True)),
        )
        cpu = load.cpu_seconds(webs) - cpu
        stop.set()
        await playing
    sockets, drawn, live = zip(*seated, strict=True)
    for socket in sockets:
        socket.transport.abort()
    return Times(max(drawn) - began, max(live) - began, cpu)


async def _reload_together(web, url, cookies):
    """How many got 503, the seconds until the last had the page and its socket, and web CPU."""
    turned_away, webs = set(), web_processes_of(web)

    async def reload(cookie):
        assert 'id="you"' in await _request(web, f"GET {url}", cookie, turned_away=turned_away)
        socket = await _socket(web, url, cookie)
        while 'id="you"' not in await socket.recv():
            pass
        return socket

    await load.until_quiet(processes_of(web), share=0.25)
    began, cpu = time.perf_counter(), load.cpu_seconds(webs)
    sockets = await asyncio.gather(*map(reload, cookies))
    measured = len(turned_away), time.perf_counter() - began, load.cpu_seconds(webs) - cpu
    for socket in sockets:
        socket.transport.abort()
    return measured


def _settle_at_random(site, event, chance):
    """Straight into the tables, so that the next round has scores to pair by."""
    for pairing in event.pairings.filter(result=""):
        pairing.result = chance.choice(["first", "second", "draw"])
        pairing.save()
    site.sql("UPDATE events_event SET version = version + 1")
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


async def _open_a_page(web, cookies):
    """A session's first page of the day renews it, and a player's first is never the room's."""
    for cookie in cookies:
        await _request(web, "GET /rules/", cookie)


def starting_a_round(sizes=SIZES, rounds=ROUNDS):
    chance, times, lost, waits = random.Random(1), {size: [] for size in sizes}, [], []
    reloads = []
    with served_site() as (site, web):
        events = {}
        for size in sizes:
            (organiser, *players), cookies = guests(1 + size)
            terms = {"format": "swiss", "variant": "american", "clock": "5+3", "rounds": 8}
            event = Event.objects.create(title="Benchmark", organiser=organiser, **terms)
            Entrant.objects.bulk_create(Entrant(event=event, player=each) for each in players)
            events[size] = event, cookies
            asyncio.run(_open_a_page(web, cookies))
        for _ in range(rounds):
            for size, (event, (organiser, *cookies)) in events.items():
                tables, thoughts = live_tables(LIVE_GAMES), {}
                url = event.get_absolute_url()
                run = _start_a_round(web, url, organiser, cookies, tables, thoughts)
                times[size].append(asyncio.run(run))
                if size == max(sizes):
                    reloads.append(asyncio.run(_reload_together(web, url, cookies)))
                    lost += _time_lost_ms(site, thoughts)
                    waits += [wait for _, wait in thoughts.values()]
                _settle_at_random(site, event, chance)
        print(f"`serve` ran {len(web_processes_of(web))} web processes.")
    for way in ("page", "socket"):
        print(f"Until the last {way} has its board:")
        _report({size: [getattr(each, way) for each in times[size]] for size in sizes})
    for size in sizes:
        cpu = statistics.median(each.cpu for each in times[size])
        print(f"Web CPU meanwhile, for each of {size}: {1000 * cpu / size:.0f} ms.")
    spread = f"p50 {1000 * load.percentile(waits, 50):.0f} ms, most {1000 * max(waits):.0f} ms"
    print(f"{len(waits)} moves elsewhere, to the opponent: {spread}.")
    print(f"Charged to a clock beyond its player's thought: at most {max(lost)} ms.")
    refused, seconds, cpu = zip(*reloads, strict=True)
    print(f"When all {max(sizes)} reload the event's page together:")
    print(f"  Until the last has it live: {', '.join(f'{each:.2f}' for each in seconds)} s.")
    print(f"  Web CPU for each: {1000 * statistics.median(cpu) / max(sizes):.0f} ms.")
    print(f"  Got 503: {', '.join(map(str, refused))}; none: {_met(not any(refused))}")


def _report(seconds):
    for size, times in seconds.items():
        print(f"  {size} players: {', '.join(f'{each:.2f}' for each in times)} s.")
    ratio = statistics.median(seconds[max(seconds)]) / statistics.median(seconds[min(seconds)])
    slowest = max(seconds[max(seconds)])
    print(f"  Medians: {ratio:.2f}×; at most {MOST_RATIO}×: {_met(ratio <= MOST_RATIO)}")
    print(f"  Slowest: {slowest:.2f} s; under {MOST_SECONDS} s: {_met(slowest < MOST_SECONDS)}")


def _met(is_met):
    return "met" if is_met else "MISSED"
