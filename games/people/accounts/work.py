"""Pruning what nobody will come back for, a bounded batch at a time."""

from datetime import timedelta
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.belongings import NEVER_PLAYED
from games.lib.due import Chore
from games.models import Seat
from games.people.accounts.models import DeviceLink
from games.players import ownership
from games.players.models import Notice, Player, Press
from games.players.presses import REPEATS_WITHIN

BATCH = 1000
KEEP_NOTICES = timedelta(days=90)
KEEP_EMPTY_GUESTS = timedelta(days=30)


def prune() -> None:
    now = timezone.now()
    _delete_some(Session.objects.filter(expire_date__lt=now))
    _delete_some(AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME))
    _delete_some(DeviceLink.objects.filter(expires_at__lt=now))
    _delete_some(Notice.objects.filter(created_at__lt=now - KEEP_NOTICES))
    Press.objects.filter(made_at__lt=now - REPEATS_WITHIN).delete()
    with transaction.atomic():
        guests = _lock_some(ownership.empty_guests().filter(seen_at__lt=now - KEEP_EMPTY_GUESTS))
        Seat.objects.filter(NEVER_PLAYED, player__in=guests).delete()
        Player.objects.filter(pk__in=guests).delete()


def _delete_some(rows: QuerySet[Any]) -> None:
    with transaction.atomic():
        rows.filter(pk__in=_lock_some(rows)).delete()


def _lock_some(rows: QuerySet[Any]) -> list[Any]:
    """Rows in use, or in another worker's batch, wait for the next round."""
    return list(rows.select_for_update(skip_locked=True).values_list("pk", flat=True)[:BATCH])


# Not in the clock lane, where a slow scan would make flags fall late.
JOBS = [Chore("pruning", "reviews", timedelta(minutes=5), prune)]
