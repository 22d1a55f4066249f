"""A crowd on the analysis board: its wait for a first line, and what it costs the bots' replies."""

import asyncio
import json
import math
import random
import statistics
import time
from collections import defaultdict
from contextlib import closing
from itertools import cycle
from typing import NamedTuple

from asgiref.sync import sync_to_async
from django.utils.crypto import get_random_string

from config.server.launcher.site import LANES
from games.bots.roster import bot_player
from games.bots.tempo import pace
from games.engine.levels import LEVELS
from games.play.live import read
from games.rules.position import starting_position
from games.rules.rulesets import RULE_SETS
from games.rules.state import State
from tests.benchmarks.site import load
from tests.benchmarks.site.rush import compared, show
from tests.benchmarks.site.rush_visitors import Visitor
from tests.benchmarks.site.seeding import guests
from tests.cast import board_in, new_room
from tests.harness.site import Site

STAYS_SECONDS = (1, 4)
LONGEST_PAUSE_SECONDS = 2.5
GAMES_BEGIN_SECONDS = 0.3
BOT_LEVELS = (3, 6, 8)
BOT_PLIES = 16
"""Random moves last this long against any level."""


class Wait(NamedTuple):
    """In seconds from the question."""

    first_line: float
    told_to_wait: float
    told_place: float
    depth: int


class Reply(NamedTuple):
    ms: float
    beyond_pause_ms: float


def _question(chance):
    """A line of 8 to 40 random plies, which the cache is unlikely to know."""
    rules = chance.choice(list(RULE_SETS.values()))
    state, paths = State(rules, starting_position(rules)), []
    for _ in range(chance.randint(8, 40)):
        paths.append(move := chance.choice(state.legal))
        if (state := state.after(move)).outcome:
            return _question(chance)
    return {"variant": rules.key, "moves": " ".join(map(str, paths))}


async def _follow(visitor, fields, stays):
    """Ask as static/js/engine.js does, until there is a line and `stays` seconds have passed."""
    began = time.perf_counter()
    first_line = told_to_wait = told_place = math.inf
    while True:
        answer = await visitor.request("/analysis/engine/", fields, extra="HX-Request: true\r\n")
        assert answer.status == 200, answer.text
        update, waited = json.loads(answer.text), time.perf_counter() - began
        assert waited < load.PATIENCE
        if update["lines"]:
            first_line = min(first_line, waited)
        if update["status"] == "waiting":
            told_to_wait = min(told_to_wait, waited)
        if "ahead of yours" in update["message"]:
            told_place = min(told_place, waited)
        pause = max(update.get("retry_ms", math.inf) / 1000, min(waited / 4, LONGEST_PAUSE_SECONDS))
        if update["lines"] and waited + pause >= stays:
            await asyncio.sleep(stays - waited)
            return Wait(first_line, told_to_wait, told_place, update["depth"])
        await asyncio.sleep(pause)


def _plan(chance, seconds):
    """Made beforehand, or the work of making it would be counted as the site's."""
    plan = []
    while seconds > 0:
        plan.append((_question(chance), min(seconds, stays := chance.uniform(*STAYS_SECONDS))))
        seconds -= stays
    return plan


async def _analyse(web, cookie, plan):
    await asyncio.sleep(GAMES_BEGIN_SECONDS)
    waits, page = [], get_random_string(16)
    with closing(Visitor(web.port, {})) as visitor:
        visitor.cookies = dict([cookie.split("=")], csrftoken=get_random_string(32))
        for serial, (question, stays) in enumerate(plan):
            waits.append(
                await _follow(visitor, {"page": page, "serial": serial, **question}, stays)
            )
        await visitor.request("/analysis/engine/", {"page": page, "serial": len(waits), "stop": ""})
    return waits


async def _play(site, player, cookie, level, chance, seconds):
    """Answer a bot at once, in one game after another."""
    replies, until = [], time.perf_counter() + seconds
    while time.perf_counter() < until:
        room = await sync_to_async(lambda: new_room(player, bot_player(level)))()
        async with load.connected([(site.webs[0], room.code, cookie)]) as (client,):
            while client.legal and client.ply < BOT_PLIES and time.perf_counter() < until:
                ply, turn = client.ply, board_in(client.board)["turn"]
                sent, move = time.perf_counter(), chance.choice(client.legal)
                await client.socket.send(json.dumps({"turn": turn, "move": move}))
                await client.reach(ply + 1)
                live = await sync_to_async(read)(room.game_id)
                if live.game.is_over:
                    break
                await client.reach(ply + 2)
                ms = 1000 * (client.arrived - sent)
                replies.append(Reply(ms, ms - pace(live, LEVELS[level]).pause_ms))
    return replies


async def _measure(site, players, cookies, people, seconds, rounds):
    chance, waits, replies = random.Random(1), [], defaultdict(list)

    def analysts(count, seconds):
        crowd = zip(cycle(site.webs), cookies[-count:])
        return asyncio.gather(*(_analyse(*person, _plan(chance, seconds)) for person in crowd))

    def opponents(seed):
        return asyncio.gather(
            *(
                _play(site, player, cookie, level, random.Random(seed), seconds)
                for player, cookie, level in zip(players, cookies, BOT_LEVELS, strict=False)
            )
        )

    await analysts(people, 0.1)  # The lane loads the engine at its first question.
    await load.until_quiet(site.workers)
    [alone] = await analysts(1, 2 * seconds)
    for seed in range(rounds):
        quiet = await opponents(seed)
        crowded, crowd = await asyncio.gather(opponents(seed), analysts(people, seconds))
        waits += [wait for person in crowd for wait in person]
        for level, *both in zip(BOT_LEVELS, quiet, crowded, strict=True):
            for spell, found in zip(("quiet", "crowded"), both, strict=True):
                replies[level, spell] += found
    return alone, waits, replies


def _spread(waits):
    ms = [1000 * wait.first_line for wait in waits]
    return (
        f"{len(ms)} positions; a first line at p50 {statistics.median(ms):.0f} ms, "
        f"p95 {load.percentile(ms, 95):.0f} ms, most {max(ms):.0f} ms; "
        f"median depth on leaving {statistics.median(wait.depth for wait in waits):.0f}"
    )


def beside_bots(people=20, seconds=12, rounds=2):
    with Site(webs=2, lanes=[*LANES, "bots"], durable=True) as site, site.orm():
        players, cookies = guests(len(BOT_LEVELS) + people)
        alone, waits, replies = asyncio.run(
            _measure(site, players, cookies, people, seconds, rounds)
        )
    allowed = 3 * statistics.median(wait.first_line for wait in alone)
    late = [wait for wait in waits if wait.first_line > allowed]
    told = sum(wait.told_to_wait <= allowed for wait in late)
    placed = sum(wait.told_place <= allowed for wait in late)
    print(f"Alone: {_spread(alone)}\n{people} people: {_spread(waits)}")
    print(
        f"{len(waits) - len(late)} had a line within 3× the median alone, and {len(late)} did not."
    )
    print(f"By then {told} of those had word of the wait, {placed} of them with their place.")
    for wait in late:
        if wait.told_to_wait > allowed:
            print(f"Not told in time: {wait}")
    rows = [("Of those, told of the wait by then", str(told), str(len(late)), told == len(late))]
    for level in BOT_LEVELS:
        crowded, quiet = replies[level, "crowded"], replies[level, "quiet"]
        whole, beyond = (
            [
                statistics.median(getattr(each, field) for each in spell)
                for spell in (crowded, quiet)
            ]
            for field in Reply._fields
        )
        rows.append(compared(f"Level {level}'s reply, crowded and quiet, ms", *whole, at_most=1.5))
        print(
            f"Level {level}, crowded and quiet: {len(crowded)} and {len(quiet)} replies, "
            f"{beyond[0]:.0f} and {beyond[1]:.0f} ms beyond its pause."
        )
    show(rows)
