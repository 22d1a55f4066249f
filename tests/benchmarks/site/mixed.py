"""Live games, bot games and a Swiss's start on two web processes, one of which is then killed."""

import asyncio
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from websockets.exceptions import WebSocketException

from games.bots.roster import bot_player
from rooms.events.models import Entrant, Event
from tests.benchmarks.site import events, load
from tests.benchmarks.site.seeding import guests, live_tables
from tests.benchmarks.site.served import processes_of, served_site, web_processes_of
from tests.cast import board_in, new_room
from tests.harness.visitor import Visitor

THINKING_SECONDS = (1, 6)
RESEND_SECONDS, RETRY_SECONDS = 2, 0.3
MOST_CHARGED_MS, MOST_SHARE = 1000, 0.65
NETWORK_ERRORS = (OSError, WebSocketException)

_HURRY = """
    UPDATE games_game SET clock = '10/move', first_ms = 10000, second_ms = 10000,
        turn_started_at = now(), deadline_at = now() + interval '10 s'
    WHERE clock = '60+0' AND id % 2 = 0
"""
_CHARGED = """
    SELECT game.public_id || '-' || move.turn,
        CASE game.clock WHEN '10/move' THEN 10000 ELSE earlier.time_left_ms END - move.time_left_ms
    FROM games_move AS move
    JOIN games_move AS earlier ON earlier.game_id = move.game_id AND earlier.ply = move.ply - 2
    JOIN games_game AS game ON game.id = move.game_id
    WHERE earlier.time_left_ms IS NOT NULL AND game.clock IN ('10/move', '60+0')
"""
_SOCKETS = """
    SELECT sum(cardinality(player_ids)) FROM rooms_presence
    JOIN rooms_webprocess AS process ON process.id = process_id
    WHERE seen_at > now() - interval '4 s' GROUP BY process_id ORDER BY 1 DESC
"""


class Player:
    """As `live.js` does, it reconnects, says how long it thought, and falls back on POST."""

    def __init__(self, web, url, cookie, run):
        self.web, self.url, self.cookie, self.run = web, url, cookie, run
        self.socket, self.version, self.turn = None, [], None
        self.seated = asyncio.Event()

    async def stay(self):
        while True:
            with suppress(*NETWORK_ERRORS):
                self.socket = await events._socket(self.web, self.url, self.cookie)
                async for message in self.socket:
                    self._see(board_in(message))
            self.socket = None
            await asyncio.sleep(RETRY_SECONDS)

    def _see(self, board):
        version = board and [int(part) for part in board["version"].split(".")]
        if not board or version < self.version:
            return
        self.seated.set()
        is_new, self.version, self.turn = board["turn"] != self.turn, version, board["turn"]
        if board["status"] != "playing":
            self.turn = None
        elif is_new and board["legal"]:
            self.run.start(self._move(board))

    async def _move(self, board):
        shown, chance = time.perf_counter(), random.Random(board["fen"] + self.url)
        await self.run.begun.wait()
        await asyncio.sleep(chance.uniform(*THINKING_SECONDS))
        thought = round(1000 * (time.perf_counter() - shown))
        move = {"turn": board["turn"], "move": chance.choice(board["legal"].split())}
        move["thought"] = thought
        self.run.thoughts[board["turn"]] = thought, self.run.phase
        if self.socket:
            with suppress(*NETWORK_ERRORS):
                await self.socket.send(json.dumps(move))
                await asyncio.sleep(RESEND_SECONDS)
        while self.turn == board["turn"]:
            with suppress(*NETWORK_ERRORS):
                self._see(board_in(await asyncio.to_thread(self._post, move)))
            await asyncio.sleep(RESEND_SECONDS)

    def _post(self, move):
        headers = {"Cookie": f"{self.cookie}; csrftoken={events.CSRF}", "X-CSRFToken": events.CSRF}
        path = f"{self.url}move/"
        return Visitor(self.web.url).request("POST", path, data=move, headers=headers).text


class Run:
    def __init__(self, web):
        self.web, self.begun, self.phase = web, asyncio.Event(), "Quiet"
        self.thoughts, self.tasks = {}, []

    def start(self, work):
        self.tasks.append(asyncio.create_task(work))

    async def seat(self, url, cookie):
        player = Player(self.web, url, cookie, self)
        self.start(player.stay())
        await asyncio.wait_for(player.seated.wait(), load.PATIENCE)

    async def come_when_called(self, lobby, cookie):
        while not (called := events._CALLED.search(await lobby.recv())):
            pass
        await events._request(self.web, f"GET {called[1]}", cookie)
        lobby.transport.abort()
        await self.seat(called[1], cookie)


async def _play(site, web, seats, url, organiser, entrants, seconds):
    run = Run(web)
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(len(seats)))
    await load.until_quiet(processes_of(web), share=0.25)
    for seat in seats:
        await run.seat(*seat)
    lobbies = [await events._socket(web, url, cookie) for cookie in entrants]
    site.sql(_HURRY)
    run.begun.set()
    await asyncio.sleep(seconds)

    run.phase = "The Swiss starts"
    await asyncio.gather(
        events._request(web, f"POST {url}start/", organiser),
        *(run.come_when_called(*each) for each in zip(lobbies, entrants, strict=True)),
        asyncio.sleep(seconds),
    )

    run.phase, shares = "After the kill", [site.sql(_SOCKETS)]
    max(web_processes_of(web), key=lambda each: sum(each.cpu_times()[:2])).kill()
    await asyncio.sleep(seconds)
    shares.append(site.sql(_SOCKETS))

    run.phase = "Sockets spread"
    await asyncio.sleep(4 * seconds)
    shares.append(site.sql(_SOCKETS))
    flagged = site.sql("SELECT count(*) FROM games_game WHERE reason = 'time'")[0][0]
    assert [task.exception() for task in run.tasks if task.done() and task.exception()] == []
    return run.thoughts, [[count for (count,) in each] for each in shares], flagged


def with_a_kill(games=150, bot_games=20, entrants=64, seconds=20):
    with served_site("--webs", "2") as (site, web):
        seats = [(f"/r/{t.code}/", cookie) for t in live_tables(games) for cookie in t.cookies]
        for number, (person, cookie) in enumerate(zip(*guests(bot_games), strict=True)):
            seats.append((new_room(person, bot_player(1 + number % 8)).get_absolute_url(), cookie))
        (organiser, *players), cookies = guests(1 + entrants)
        terms = {"format": "swiss", "variant": "american", "clock": "5+3", "rounds": 3}
        event = Event.objects.create(title="Benchmark", organiser=organiser, **terms)
        Entrant.objects.bulk_create(Entrant(event=event, player=each) for each in players)
        play = _play(site, web, seats, event.get_absolute_url(), cookies[0], cookies[1:], seconds)
        thoughts, shares, flagged = asyncio.run(play)
        charged = {turn: ms for turn, ms in site.sql(_CHARGED) if turn in thoughts}

    print(f"Lost on time: {flagged} of {games // 2} ten-second games: {events._met(not flagged)}")
    print(f"Charged beyond the player's thought; under {MOST_CHARGED_MS} ms:")
    for phase in dict.fromkeys(phase for _, phase in thoughts.values()):
        over = [
            ms - thoughts[turn][0] for turn, ms in charged.items() if thoughts[turn][1] == phase
        ]
        most, many = max(over, default=0), sum(ms > 100 for ms in over)
        print(
            f"  {phase}: at most {most} ms; over 100 ms in {many} of {len(over)} moves: "
            f"{events._met(over and most < MOST_CHARGED_MS)}"
        )
    before, after, last = shares
    print(f"Sockets: {before} before, {after} after {seconds} s, {last} after {5 * seconds} s.")
    print(f"  At most {MOST_SHARE:.0%} on one: {events._met(last[0] <= MOST_SHARE * sum(last))}")
