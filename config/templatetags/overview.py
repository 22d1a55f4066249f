"""The panels of the admin's first page."""

import os
import shutil
from datetime import timedelta
from typing import Any

from django import template
from django.conf import settings
from django.db.models.functions import Now
from django.utils import timezone

from config import activity
from config.datadir import DataDir
from config.models import WorkerLane
from config.server import autobackup, health
from config.server.launcher.servers import uses_private_database
from config.server.worker import LANES, all_jobs
from games.lib.due import Queue, seconds_overdue

register = template.Library()

LATE_SECONDS = {"clock": 5, "bots": 10, "analysis": 30, "alerts": 60, "reviews": 600}
BACKUP_OVERDUE = autobackup.EVERY + timedelta(hours=1)
LOW_DISK = 2 * autobackup.LEAVE_FREE


@register.inclusion_tag("admin/overview/activity.html")
def activity_panel() -> dict[str, Any]:
    days = activity.recent_days()

    def chart(values: list[int]) -> dict[str, Any]:
        return {"values": values, "today": values[-1], "most": max(values)}

    return {
        "days": days,
        "people": chart([day.people for day in days]),
        "games": chart([day.games for day in days]),
    }


@register.inclusion_tag("admin/overview/server.html")
def server_panel() -> dict[str, Any]:
    data = DataDir(settings.DATA_DIR)
    # With a database elsewhere the data folder need not exist, nor be open to us.
    disk = shutil.disk_usage(next(filter(os.path.exists, (data.path, *data.path.parents))))
    makes_backups = uses_private_database()
    backup = autobackup.last_good(data) if makes_backups else None
    return {
        "lanes": _lanes(),
        "disk": disk,
        "disk_is_low": disk.free < LOW_DISK,
        "makes_backups": makes_backups,
        "backup": backup,
        "backup_is_overdue": backup and timezone.now() - backup.made > BACKUP_OVERDUE,
    }


def _lanes() -> list[dict[str, Any]]:
    """A lane's delay is how long its oldest work has been due."""
    queues = [job for job in all_jobs() if isinstance(job, Queue)]
    delays = dict.fromkeys(LANES, 0.0)
    for queue, age in zip(queues, seconds_overdue(queues), strict=True):
        delays[queue.lane] = max(delays[queue.lane], age or 0)
    ticks = WorkerLane.objects.filter(name="clock", worked_at__gt=Now() - health.SILENCE).exists()
    return [
        {
            "name": lane,
            "seconds": delay,
            "is_late": delay > LATE_SECONDS[lane],
            "is_stopped": lane == "clock" and not ticks,
        }
        for lane, delay in delays.items()
    ]
