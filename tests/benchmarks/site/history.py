"""Whether stored games slow the move path down."""

import asyncio
import statistics
from contextlib import ExitStack

from games.models import Game
from tests.benchmarks.site import load
from tests.benchmarks.site.seeding import live_tables
from tests.harness.site import Site

STORED, LIVE_GAMES, ROUNDS, TARGET = (10_000, 100_000), 300, 3, 1.2


def store_finished_games(site, count):
    """Copies of one game's row, each with a new player, a room and 50 moves."""
    changed = {
        "public_id": "lpad(n::text, 10, '0')",
        "status": "'over'",
        "result": "'draw'",
        "deadline_at": "NULL",
    }
    columns = [field.column for field in Game._meta.concrete_fields if not field.primary_key]
    old = "FROM games_game WHERE status = 'over'"
    for statement in (
        f"""INSERT INTO games_game ({", ".join(columns)})
        SELECT {", ".join(changed.get(column, column) for column in columns)}
        FROM (SELECT * FROM games_game LIMIT 1) AS model, generate_series(1, {count}) AS n""",
        f"""INSERT INTO players_player (id, public_id, kind, name, time_zone, created_at, seen_at)
        SELECT -id, public_id, 'guest', 'Old', 'UTC', now(), now() {old}""",
        f"""INSERT INTO games_seat (game_id, player_id, side, offers_made)
        SELECT id, -id, unnest(ARRAY['first', 'second']), 0 {old}""",
        f"""INSERT INTO rooms_room (code, game_id, public, spectators_allowed, spectators, closure,
            version, created_at)
        SELECT 'o' || to_hex(id), id, false, true, 0, 'expired', 0, now() {old}""",
        f"""INSERT INTO games_move (game_id, ply, side, path, turn, played_at)
        SELECT id, generate_series(1, 50), 'first', '11-15', 0, now() {old}""",
        "VACUUM ANALYZE",
        "CHECKPOINT",
    ):
        site.sql(statement)


async def median_ms(site, tables):
    async with load.matches_at(site.webs, tables) as matches:
        await load.until_quiet(site.webs)
        return 1000 * statistics.median(await load.steady(matches, per_second=100, seconds=10))


def growth():
    with ExitStack() as stack:
        sites = []
        for count in STORED:
            site = stack.enter_context(Site(durable=True, lanes=["clock"]))
            with site.orm():
                tables = live_tables(LIVE_GAMES)
            store_finished_games(site, count)
            sites.append((site, tables))
        # The two take turns, so that a noisy moment does not fall on one alone.
        rounds = [[asyncio.run(median_ms(*each)) for each in sites] for _ in range(ROUNDS)]
    for count, times in zip(STORED, zip(*rounds, strict=True), strict=True):
        print(f"{count:7,} stored games: p50 {statistics.median(times):.2f} ms")
    ratio = statistics.median(many / few for few, many in rounds)
    print(f"Ratio {ratio:.2f}×; target, within {TARGET}×: {'met' if ratio <= TARGET else 'MISSED'}")
