from datetime import timedelta

from django.db.models.functions import Now

from config.models import Pulse
from games.lib.due import Chore


def show_clock_is_alive() -> None:
    Pulse.objects.bulk_create(
        [Pulse(lane="clock", felt_at=Now())],
        update_conflicts=True,
        update_fields=["felt_at"],
        unique_fields=["lane"],
    )


JOBS = [Chore("pulse", "clock", timedelta(seconds=2), show_clock_is_alive)]
