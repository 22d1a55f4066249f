"""The lists at 100,000 rooms."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from rooms.chat.messages import say
from rooms.chat.people import Target
from rooms.models import Room
from rooms.moderation import reports
from rooms.moderation.sanctions import mute_player
from tests.cast import guest, new_room

PAGES = [
    "/admin/",
    "/admin/rooms/room/",
    "/admin/rooms/room/?q=bob",
    "/admin/rooms/room/?state=playing&reports=open",
    "/admin/games/game/",
    "/admin/players/player/",
    "/admin/chat/message/",
    "/admin/moderation/report/",
    "/admin/moderation/sanction/",
    "/admin/admin/logentry/",
]


def add_incident(ruling):
    ann, bob = guest("Ann"), guest("Bob")
    room = new_room(ann, bob, public=True)
    reports.report(room, ann, Target(bob, say(room.pk, bob, "Oops!")), "abuse")
    mute_player(bob, ruling)
    return room


def copy(record, times, **changes):
    """Insert many copies of a row; `changes` are SQL, in which `n` counts them."""
    table = record._meta.db_table
    values = {field.column: field.column for field in record._meta.concrete_fields} | changes
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(values)}) SELECT {', '.join(values.values())} "
            f"FROM {table}, generate_series(1, {times}) AS n WHERE id = {record.pk}"
        )


def queries_of(client, page):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(page).status_code == 200
    return [query["sql"] for query in queries]


def plan_of(sql):
    with connection.cursor() as cursor:
        cursor.execute(f"EXPLAIN {sql}")
        return " ".join(row[0] for row in cursor.fetchall())


@pytest.mark.parametrize("rooms", [10_000, pytest.param(100_000, marks=pytest.mark.sweep)])
def test_lists_cost_the_same_queries_and_never_count_a_whole_table(desk, ruling, client, rooms):
    with connection.cursor() as cursor:
        # The rollback then drops whole files, and leaves later tests no dead rows to wade through.
        cursor.execute("TRUNCATE games_game CASCADE")
        cursor.execute("SET LOCAL statement_timeout = '60s'")
    room = add_incident(ruling)
    few = {page: len(queries_of(desk, page)) for page in PAGES}

    copy(room.game, rooms, id="-n", public_id="n::text", status="'over'", deadline_at="NULL")
    copy(
        room,
        rooms,
        id="-n",
        game_id="-n",
        code="lpad(n::text, 6, '0')",
        closure="'expired'",
        expires_at="NULL",
    )
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE rooms_room, games_game")
    for _ in range(5):
        add_incident(ruling)
    assert Room.objects.count() == Game.objects.count() == rooms + 6

    many = {page: queries_of(desk, page) for page in PAGES}
    assert {page: len(queries) for page, queries in many.items()} == few
    counts = [sql for queries in many.values() for sql in queries if "COUNT(" in sql]
    assert counts
    assert all("LIMIT" in sql for sql in counts)
    assert "The newest 1000 rooms" in desk.get(PAGES[1]).text
    assert desk.get(PAGES[1], {"q": f"{rooms:06}"}).context["cl"].result_count == 1

    for sql in queries_of(client, "/watch/"):
        assert not re.search("Seq Scan on (rooms_room|games_game)", plan_of(sql))

    # Otherwise the test's end would check every deferred foreign key, one at a time.
    connection.needs_rollback = True
