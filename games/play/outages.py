"""Time during which nobody could move is no player's loss.

The web processes write one heartbeat, and a gap in it is an outage. The heartbeat keeps the sum of
all outages, and each game remembers how much of that sum it has been given back. So an outage
ends with one write, and each game catches up whenever it is next read.

A beat rewrites one row in place, which can succeed while moves fail: on a full disk, or in a
process whose pool is empty. Such a process holds the heartbeat still for all of them, until it
has rehearsed storing moves.
"""

import logging
import time
from contextlib import suppress
from threading import Event, Thread

from django.db import Error, connection, transaction
from psycopg.errors import DiskFull, IoError, OutOfMemory

from games.lib import database

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.2
"""No flag falls until a beat shows that the site was up at that moment, so this is how late."""
OUTAGE_AFTER_MS = 1500
RECONNECT_MS = 3000
"""Added to every outage, since browsers take a moment to find the site again."""
REHEARSE_EVERY_SECONDS = 0.5

_GAP_MS = "(extract(epoch FROM statement_timestamp() - beat.beat_at) * 1000)::bigint"

DOWNTIME_SQL = (
    f"beat.downtime_ms + CASE WHEN {_GAP_MS} > {OUTAGE_AFTER_MS} "
    f"THEN {_GAP_MS} + {RECONNECT_MS} ELSE 0 END"
)
"""The sum of all outages, one that is going on included, from `games_heartbeat AS beat`."""

# The first two writes change nothing, but wait for a table that is locked just as a move would.
# A beat that a crash loses only makes that outage a little longer, so it need not wait for a disk.
_BEAT_SQL = f"""
    WITH moves AS (UPDATE games_move SET ply = ply WHERE false),
        games AS (UPDATE games_game SET ply = ply WHERE false)
    INSERT INTO games_heartbeat AS beat (id, beat_at, back_at, downtime_ms)
    VALUES (1, statement_timestamp(), statement_timestamp(), 0)
    ON CONFLICT (id) DO UPDATE SET
        beat_at = greatest(beat.beat_at, statement_timestamp()),
        back_at = CASE WHEN {_GAP_MS} > {OUTAGE_AFTER_MS}
            THEN statement_timestamp() ELSE beat.back_at END,
        downtime_ms = {DOWNTIME_SQL}
    WHERE beat.back_at <= clock_timestamp()
    RETURNING set_config('synchronous_commit', 'off', true)
"""
# The hold lapses by itself, in case the process that asked for it dies.
_HOLD_SQL = "UPDATE games_heartbeat SET back_at = clock_timestamp() + interval '2 s'"
# Several pages of moves, of no game. They are rolled back before that is checked.
_REHEARSAL_SQL = """
    INSERT INTO games_move (game_id, ply, side, path, turn, played_at)
    SELECT -pg_backend_pid(), ply, 'first', '', 0, now() FROM generate_series(1, 300) AS ply
"""


def beat() -> None:
    """Record that moves can be made now, unless some process has found that they cannot."""
    _beat()


def start_beating() -> None:
    """Beat for as long as this process lives. Only web processes do, as only they take moves."""
    _heart.able_at = _heart.beat_at = time.monotonic()
    Thread(target=_heart.run, name="heartbeat", daemon=True).start()


def report(error: BaseException) -> None:
    """Hear of a query that failed. One that had no room to write begins an outage."""
    if isinstance(error.__cause__, DiskFull | IoError | OutOfMemory):
        _heart.reported = error
        _heart.wake.set()


def downtime_ms() -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT coalesce(max({DOWNTIME_SQL}), 0) FROM games_heartbeat AS beat")
        return int(cursor.fetchone()[0])


def can_store_moves() -> bool:
    """Whether this process could when it last tried."""
    return _heart.fault is None and _is_recent(_heart.able_at)


def clocks_are_stopped() -> bool:
    """Whether an outage is going on, here or in another process. It needs no query."""
    return not _is_recent(_heart.beat_at)


def _is_recent(moment: float | None) -> bool:
    return moment is None or (time.monotonic() - moment) * 1000 <= OUTAGE_AFTER_MS


def _beat() -> bool:
    return database.run_often(_BEAT_SQL).fetchone() is not None


def _rehearse() -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(_REHEARSAL_SQL)
        transaction.set_rollback(True)


class _Heart:
    def __init__(self) -> None:
        self.able_at: float | None = None
        self.beat_at: float | None = None
        self.fault: BaseException | None = None
        self.reported: BaseException | None = None
        self.wake = Event()

    def run(self) -> None:
        while True:
            try:
                beaten = self._try_to_beat()
            except Exception as error:
                self._fail(error)
                time.sleep(REHEARSE_EVERY_SECONDS)
            else:
                self.wake.wait(BEAT_SECONDS if beaten else REHEARSE_EVERY_SECONDS)
            self.wake.clear()

    def _try_to_beat(self) -> bool:
        reported, self.reported = self.reported, None
        if reported:
            raise reported
        connection.ensure_connection()
        database.check_pool(always=self.fault is not None)
        if beaten := self.fault is None and _beat():
            self.beat_at = time.monotonic()
        else:
            _rehearse()
        self.able_at = time.monotonic()
        if fault := self.fault:
            logger.warning("Moves can be stored again.")
            self.fault = None
            if database.is_read_only(fault):
                database.reconnect_all()
        return beaten

    def _fail(self, error: Exception) -> None:
        if self.fault is None:
            logger.error("Moves cannot be stored, so the clocks are stopped: %s", error)
        self.fault = error
        if connection.connection is None or not connection.is_usable():
            database.reconnect_all()
        elif database.is_read_only(error):
            # A connection can stay read-only after the database has ceased to be.
            connection.connection.close()
            database.release()
        else:
            with suppress(Error), connection.cursor() as cursor:
                cursor.execute(_HOLD_SQL)


_heart = _Heart()
