"""People and games by day. A worker counts them, and the admin reads the totals."""

from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Count, Q
from django.db.models.functions import TruncDate
from django.utils import timezone

from config.models import Day
from games.models import Game
from games.players.models import Player

DAYS_SHOWN = 30
BOTS = (Player.Kind.BOT, Player.Kind.PROGRAM)


def _dates_shown() -> list[date]:
    today = timezone.now().date()
    return [today - timedelta(days=ago) for ago in reversed(range(DAYS_SHOWN))]


def recent_days() -> list[Day]:
    """Oldest first, and ending with today."""
    dates = _dates_shown()
    counted = Day.objects.in_bulk(dates)
    return [counted.get(each) or Day(date=each) for each in dates]


def count_days() -> None:
    """Count from the last day that was counted, which may not have been over then."""
    dates = _dates_shown()
    last = Day.objects.filter(date__in=dates).order_by("date").last()
    since = last.date if last else dates[0]
    totals = (
        Game.objects.filter(started_at__gte=datetime.combine(since, time(), UTC), imported=False)
        .values(date=TruncDate("started_at", tzinfo=UTC))
        .annotate(
            games=Count("pk", distinct=True),
            people=Count("seats__player", distinct=True, filter=~Q(seats__player__kind__in=BOTS)),
        )
    )
    counted = {row["date"]: Day(**row) for row in totals}
    Day.objects.bulk_create(
        [counted.get(each) or Day(date=each) for each in dates if each >= since],
        update_conflicts=True,
        update_fields=["people", "games"],
        unique_fields=["date"],
    )
