"""Taking a row for a search, which holds no lock. A dead worker's row simply falls due again."""

from datetime import timedelta

from django.db.models.functions import Now

from games.bots.models import Hint
from games.engine.levels import LEVELS
from games.lib.due import Row, work_on_next
from games.models import Game

LEASE = timedelta(seconds=3)
"""Should a search on a busy machine outlast it, the turn token stops a second move."""
SOON = timedelta(seconds=1)


def lease_next(model: type[Row], column: str) -> Row | None:
    """The row that is due soonest, as it stood before the lease."""
    leased: list[Row] = []

    def take(row: Row) -> None:
        model._default_manager.filter(pk=row.pk).update(**{column: Now() + LEASE})
        leased.append(row)

    work_on_next(model, column, take)
    return leased[0] if leased else None


def others_waiting() -> int:
    """How many long searches another would now hold up: hints, and the strongest bot's turns."""
    turns = Game.objects.filter(bot_due_at__lte=Now() + SOON, seats__player__bot_level=max(LEVELS))
    return turns.count() + Hint.objects.filter(due_at__lte=Now()).count()
