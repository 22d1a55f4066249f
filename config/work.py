from datetime import timedelta

from django.db.models.functions import Now

from config import activity
from config.models import WorkerLane
from games.lib.due import Chore


def show_clock_is_alive() -> None:
    WorkerLane.objects.bulk_create(
        [WorkerLane(name="clock", worked_at=Now())],
        update_conflicts=True,
        update_fields=["worked_at"],
        unique_fields=["name"],
    )


JOBS = [
    Chore("alive", "clock", timedelta(seconds=2), show_clock_is_alive),
    Chore("activity", "reviews", timedelta(minutes=1), activity.count_days),
]
