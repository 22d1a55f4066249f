"""An outage of one game: something holds its row for so long that a player's action gives up.

The game cannot be written, so a `Stall` beside it stops its clock. Whoever next gets the lock
writes the game with that time given back, and the clock lane keeps trying for it.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection
from django.db.models.functions import Now

from games.lib import database
from games.lib.refusals import Unavailable
from games.models import Game, Stall, Status
from games.play.live import MILLISECOND, read

logger = logging.getLogger(__name__)

REMEMBER_SECONDS = 10

_held_until: dict[int, float] = {}


@contextmanager
def watching(game_id: int) -> Iterator[bool]:
    """Turn a wait that is given up into a stall and a refusal.

    Gives whether the lock is worth waiting for. It is not if this process has just waited in
    vain, so a game that stays held ties up no thread or connection.
    """
    began = time.monotonic()
    patient = _held_until.get(game_id, 0) < began
    try:
        yield patient
    except OperationalError as error:
        if not database.gave_up_waiting(error):
            raise
        if patient:
            logger.warning("Game %s is held up: %s", game_id, error)
        _held_until[game_id] = time.monotonic() + REMEMBER_SECONDS
        # Inside a caller's transaction a stall would be rolled back, and no move is made in one.
        stopped = not connection.in_atomic_block and _stop_clock(game_id, began)
        raise Unavailable("game-held-clock-stopped" if stopped else "game-held") from error
    _held_until.pop(game_id, None)


def _stop_clock(game_id: int, since: float) -> bool:
    live = read(game_id)
    if live.game.status != Status.PLAYING:
        return False
    stored = Game.objects.values_list("turn_started_at", flat=True).get(pk=game_id)
    spent = live.now - live.game.turn_started_at - (time.monotonic() - since) * 1000 * MILLISECOND
    Stall.objects.get_or_create(
        game_id=game_id,
        turn_started_at=stored,
        defaults={"spent_ms": max(0, spent // MILLISECOND), "due_at": Now()},
    )
    return live.clock_running
