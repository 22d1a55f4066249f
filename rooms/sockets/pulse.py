"""Time for which a web process is dead, frozen or behind is not its players' loss.

Each process's pulse takes the way that a move does: the event loop, a thread, the database. While
it is late, the time is written to the seats whose only sockets that process holds. No browser has
a say in this, and no game's row is touched.
"""

import uuid
from datetime import timedelta

from django.db.models import F, Sum
from django.db.models.functions import Now

from games.lib import database
from games.play import outages
from rooms.models import WebProcess

PROCESS_ID = uuid.uuid4()
PULSE_SECONDS = 0.2
LATE_SECONDS = 0.4
GIVEN_UP_SECONDS = 4
"""After a silence this long, browsers begin to leave a process."""
FAIR_SHARE, SPARE_SOCKETS = 1.1, 5

# A pulse that a crash loses does no harm, so it need not wait for a disk. One that has waited for
# an excuse must bear the time after that wait, or it would be late again at once.
_PULSE = f"""
    UPDATE rooms_webprocess SET seen_at = clock_timestamp(), back_at = CASE
        WHEN seen_at < now() - interval '{GIVEN_UP_SECONDS} s' THEN now() ELSE back_at END
    WHERE id = %s RETURNING set_config('synchronous_commit', 'off', true)
"""
_IS_LATE = f"seen_at < now() - interval '{LATE_SECONDS} s'"
# An outage of the whole site is left out, since `games.play.outages` gives that back.
_EXCUSE = f"""
    WITH late AS (
        SELECT id, greatest(seen_at + interval '{PULSE_SECONDS} s', excused_until) AS since
        FROM rooms_webprocess WHERE {_IS_LATE} FOR NO KEY UPDATE SKIP LOCKED
    ), noted AS (
        UPDATE rooms_webprocess SET excused_until = greatest(excused_until, now())
        WHERE id IN (SELECT id FROM late)
    ), cut_off AS (
        SELECT seat.id, game.turn, now() - greatest(late.since, game.turn_started_at,
            beat.back_at + interval '{outages.RECONNECT_MS} ms') AS lost
        FROM late
        JOIN games_heartbeat AS beat ON beat_at > now() - interval '{outages.OUTAGE_AFTER_MS} ms'
        JOIN rooms_presence AS held ON held.process_id = late.id
        JOIN rooms_room AS room ON room.id = held.room_id
        JOIN games_game AS game ON game.id = room.game_id AND game.status = 'playing'
        JOIN games_seat AS seat ON seat.game_id = game.id AND seat.player_id = ANY (held.player_ids)
        WHERE NOT EXISTS (
            SELECT FROM rooms_presence JOIN rooms_webprocess AS other ON other.id = process_id
            WHERE room_id = room.id AND seat.player_id = ANY (player_ids) AND NOT {_IS_LATE})
        FOR NO KEY UPDATE OF seat SKIP LOCKED
    )
    UPDATE games_seat AS seat SET excused_turn = turn,
        excused_ms = CASE WHEN excused_turn = turn THEN excused_ms ELSE 0 END
            + extract(epoch FROM lost) * 1000
    FROM cut_off WHERE seat.id = cut_off.id AND lost > interval '0'
"""
# Planned each time that it is needed. A plan kept from when few were here takes seconds in a crowd.
_EXCUSE_IF_LATE = f"""
    DO $$ BEGIN
        IF EXISTS (SELECT FROM rooms_webprocess WHERE {_IS_LATE}) THEN
            EXECUTE $excuse${_EXCUSE}$excuse$;
        END IF;
    END $$
"""


def report_alive() -> bool:
    """Keep this process's rows. False means that it has none, and must record every room again."""
    excuse_late_processes()
    if database.run_often(_PULSE, [PROCESS_ID]).rowcount:
        return True
    WebProcess.objects.create(pk=PROCESS_ID, seen_at=Now())
    return False


def excuse_late_processes() -> None:
    """Give back the time that they have lost their players since this was last done."""
    database.run_often(_EXCUSE_IF_LATE)


def surplus() -> tuple[int, float]:
    """How many sockets this process holds beyond its share, and for how many seconds the emptiest
    process has been there to take them."""
    alive = WebProcess.objects.filter(seen_at__gt=Now() - timedelta(seconds=GIVEN_UP_SECONDS))
    rows = alive.annotate(
        sockets=Sum(F("presences__player_ids__len") + F("presences__nameless"), default=0),
        age=Now() - F("back_at"),
    )
    loads = {pk: (sockets, age) for pk, sockets, age in rows.values_list("pk", "sockets", "age")}
    if PROCESS_ID not in loads:
        return 0, 0
    share = FAIR_SHARE * sum(sockets for sockets, _ in loads.values()) / len(loads) + SPARE_SOCKETS
    return max(0, int(loads[PROCESS_ID][0] - share)), min(loads.values())[1].total_seconds()
