"""What audiences read from Postgres: a room for its viewers, and the versions of all its rooms."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import connection

from games.lib.refusals import Refusal
from rooms.display.partials import Partials, render_partials
from rooms.display.snapshot import Snapshot, Viewer
from rooms.sockets.pulse import PROCESS_ID


class RoomStamp(NamedTuple):
    """The panels are the same for as long as this is."""

    version: int
    game_id: int
    game_status: str


class Update(NamedTuple):
    stamp: RoomStamp
    game_version: int
    closed: bool
    admitted: dict[int | None, tuple[Viewer, Partials]]
    refused: dict[int | None, Refusal]


def read_update(room_id: int, player_ids: Collection[int | None]) -> Update:
    snapshot = Snapshot.of(room_id)
    viewers, refused = [], {}
    for player_id in player_ids:
        try:
            viewers.append(snapshot.admit(player_id))
        except Refusal as refusal:
            refused[player_id] = refusal
    partials = render_partials(snapshot, viewers)
    room, game = snapshot.room, snapshot.live.game
    return Update(
        RoomStamp(room.version, game.pk, game.status),
        game.version,
        room.is_closed,
        {viewer.player_id: (viewer, partials[viewer]) for viewer in viewers},
        refused,
    )


class Versions(NamedTuple):
    rooms: list[tuple[int, int, int, int]]
    """Each room's id and version, then its game's."""
    notices: list[tuple[int, int]]
    """Each player for whom a notice waits, and the newest notice's id."""
    downtime_ms: int


def read_versions() -> Versions:
    """The present state of every room in which this process has recorded its presence."""
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT room.id, room.version, game.id, game.version
            FROM rooms_presence AS presence
            JOIN rooms_room AS room ON room.id = presence.room_id
            JOIN games_game AS game ON game.id = room.game_id
            WHERE presence.process_id = %s""",
            [PROCESS_ID],
        )
        rooms = cursor.fetchall()
        cursor.execute(
            """SELECT player_id, max(id) FROM players_notice
            WHERE player_id IN (SELECT unnest(player_ids) FROM rooms_presence WHERE process_id = %s)
            GROUP BY player_id""",
            [PROCESS_ID],
        )
        notices = cursor.fetchall()
        cursor.execute("SELECT coalesce(max(downtime_ms), 0) FROM games_heartbeat")
        return Versions(rooms, notices, cursor.fetchall()[0][0])
