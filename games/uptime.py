"""Time during which nobody could move is no player's loss.

The web processes write one heartbeat, and a gap in it is an outage. The heartbeat keeps the sum of
all outages, and each game remembers how much of that sum it has been given back. So an outage
ends with one write, and each game catches up whenever it is next read.
"""

import logging
import time
from threading import Thread

from django.db import Error, connection

from games import database

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.2
"""No flag falls until a beat shows that the site was up at that moment, so this is how late."""
OUTAGE_AFTER_MS = 1500
RECONNECT_MS = 3000
"""Added to every outage, since browsers take a moment to find the site again."""

_GAP_MS = "(extract(epoch FROM statement_timestamp() - beat.beat_at) * 1000)::bigint"

DOWNTIME_SQL = (
    f"beat.downtime_ms + CASE WHEN {_GAP_MS} > {OUTAGE_AFTER_MS} "
    f"THEN {_GAP_MS} + {RECONNECT_MS} ELSE 0 END"
)
"""The sum of all outages, one that is going on included, from `games_heartbeat AS beat`."""

# A beat that a crash loses only makes that outage a little longer, so it need not wait for a disk.
_BEAT_SQL = f"""
    INSERT INTO games_heartbeat AS beat (id, beat_at, back_at, downtime_ms)
    VALUES (1, statement_timestamp(), statement_timestamp(), 0)
    ON CONFLICT (id) DO UPDATE SET
        beat_at = greatest(beat.beat_at, statement_timestamp()),
        back_at = CASE WHEN {_GAP_MS} > {OUTAGE_AFTER_MS}
            THEN statement_timestamp() ELSE beat.back_at END,
        downtime_ms = {DOWNTIME_SQL}
    RETURNING set_config('synchronous_commit', 'off', true)
"""


def beat() -> None:
    """Record that moves can be made now."""
    with connection.cursor() as cursor:
        cursor.execute(_BEAT_SQL)


def start_beating() -> None:
    """Beat for as long as this process lives. Only web processes do, as only they take moves."""
    Thread(target=_keep_beating, name="heartbeat", daemon=True).start()


def _keep_beating() -> None:
    healthy = True
    while True:
        try:
            beat()
        except Error as error:
            if healthy:
                logger.warning("The heartbeat cannot be written: %s", error)
            healthy = False
            database.reconnect_all()
        else:
            if not healthy:
                logger.info("The heartbeat is back.")
            healthy = True
        time.sleep(BEAT_SECONDS)
