"""Whether idle games over days slow down a live move, or a player's own slow down home."""

import asyncio
import statistics
import time
from contextlib import ExitStack

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from tests.benchmarks.site.history import median_ms
from tests.benchmarks.site.seeding import live_tables
from tests.cast import client_of, guest, new_room
from tests.harness.site import Site

SLOW, LIVE_GAMES, ROUNDS, TARGET = (0, 100_000), 200, 3, 1.2
OWN = (3, 100)


def store_slow_games(site, count):
    """Copies of one game's row, due in one to three days, each with two players and a room."""
    changed = {
        "public_id": "lpad(n::text, 9, '0')",
        "clock": "'3d/move'",
        "first_ms": "259200000",
        "second_ms": "259200000",
        "turn_started_at": "now() - n * interval '1.7 s'",
        "deadline_at": "now() - n * interval '1.7 s' + interval '3 days'",
    }
    columns = [field.column for field in Game._meta.concrete_fields if not field.primary_key]
    slow = "FROM games_game WHERE clock = '3d/move'"
    pairs = "FROM games_game, generate_series(0, 1) AS seat WHERE clock = '3d/move'"
    for statement in (
        f"""INSERT INTO games_game ({", ".join(columns)})
        SELECT {", ".join(changed.get(column, column) for column in columns)}
        FROM (SELECT * FROM games_game LIMIT 1) AS model, generate_series(1, {count}) AS n""",
        f"""INSERT INTO players_player (id, public_id, kind, name, time_zone, created_at, seen_at)
        SELECT -2 * id - seat, public_id || seat, 'guest', 'Slow', 'UTC', now(), now() {pairs}""",
        f"""INSERT INTO games_seat (game_id, player_id, side, offers_made)
        SELECT id, -2 * id - seat, (ARRAY['first', 'second'])[seat + 1], 0 {pairs}""",
        f"""INSERT INTO rooms_room (id, code, game_id, public, spectators_allowed, spectators,
            closure, rematch_declined_by, version, created_at, expires_at)
        SELECT -id, 's' || to_hex(id), id, false, true, 0, '', '', 0, now(), deadline_at {slow}""",
        f"""INSERT INTO rooms_member (room_id, player_id, removed, away_since)
        SELECT -id, -2 * id - seat, false, now() {pairs}""",
        f"""INSERT INTO games_move (game_id, ply, side, path, turn, played_at)
        SELECT id, generate_series(1, 4), 'first', '11-15', 0, now() {slow}""",
        "VACUUM ANALYZE",
        "CHECKPOINT",
    ):
        site.sql(statement)


def page_cost(client, path):
    """A page's queries, and the median of its times in this process."""
    times = []
    for _ in range(9):
        with CaptureQueriesContext(connection) as queries:
            began = time.perf_counter()
            assert client.get(path, headers={"Host": "localhost"}).status_code == 200
            times.append(time.perf_counter() - began)
    return len(queries), 1000 * statistics.median(times)


def homes(site):
    counts = set()
    with site.orm():
        for own in OWN:
            player = guest()
            for _ in range(own):
                new_room(player, guest("Bob"), clock="3d/move")
            queries, ms = page_cost(client := client_of(player), "/")
            counts.add(queries)
            print(f"Home with {own:3} games going: {queries} queries, {ms:.0f} ms")
        print(f"The watch page: {page_cost(client, '/watch/')[1]:.0f} ms")
    print(f"Target, the same queries: {'met' if len(counts) == 1 else 'MISSED'}")


def beside_slow_games():
    with ExitStack() as stack:
        sites = []
        for count in SLOW:
            site = stack.enter_context(Site(durable=True, lanes=["clock"]))
            with site.orm():
                tables = live_tables(LIVE_GAMES)
            store_slow_games(site, count)
            sites.append((site, tables))
        # The two take turns, so that a noisy moment does not fall on one alone.
        rounds = [[asyncio.run(median_ms(*each)) for each in sites] for _ in range(ROUNDS)]
        for count, times in zip(SLOW, zip(*rounds, strict=True), strict=True):
            print(f"{count:7,} idle games over days: p50 {statistics.median(times):.2f} ms")
        ratio = statistics.median(many / none for none, many in rounds)
        verdict = "met" if ratio <= TARGET else "MISSED"
        print(f"Ratio {ratio:.2f}×; target, within {TARGET}×: {verdict}")
        homes(sites[-1][0])
