"""Long work in the reviews lane. It is done a slice at a time, under a lease and with no lock held.

The due times are the queue. A slice ends by making its row due again, either in the place that it
had or behind the others.
"""

import logging
import os
from datetime import timedelta
from typing import TypeVar

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Now

from games.lib.due import lease

logger = logging.getLogger(__name__)

NICENESS = 10
MAX_ATTEMPTS = 5


class SlicedWork(models.Model):
    due_at = models.DateTimeField(null=True, blank=True)
    done = models.PositiveIntegerField(default=0, help_text="Plies or games, so far.")
    attempts = models.PositiveSmallIntegerField(default=0, help_text="Leases since any progress.")
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def is_running(self) -> bool:
        return self.due_at is not None

    @property
    def has_failed(self) -> bool:
        return self.due_at is None and self.finished_at is None

    def place(self) -> int:
        """Where this running row stands in its queue, from 1. Those under a lease are in front."""
        if self.attempts:
            return 1
        running = type(self)._default_manager.exclude(due_at=None).exclude(pk=self.pk)
        return 1 + running.filter(Q(due_at__lt=self.due_at) | Q(attempts__gt=0)).count()


Work = TypeVar("Work", bound=SlicedWork)


def lower_priority() -> None:
    """Let bots and clocks have the processor first. On Linux this touches only this thread."""
    try:
        os.setpriority(os.PRIO_PROCESS, 0, max(NICENESS, os.getpriority(os.PRIO_PROCESS, 0)))
    except OSError as error:
        logger.warning("A lane keeps its priority: %s", error)


def lease_next(model: type[Work], length: timedelta) -> Work | None:
    """The row that is due soonest. One that keeps failing is given up instead."""
    rows = model._default_manager.all()
    row = lease(rows, "due_at", length, attempts=F("attempts") + 1)
    if row and row.attempts >= MAX_ATTEMPTS:
        logger.error("%s %s failed %s times.", model.__name__, row.pk, row.attempts)
        rows.filter(pk=row.pk).update(due_at=None, attempts=row.attempts)
        return None
    return row


def save_slice(
    row: SlicedWork, count: int, *, last: bool, keep_place: bool = False, **fields: object
) -> bool:
    """Record `count` more as done, unless another worker has got there first; say which."""
    stored = type(row)._default_manager.filter(pk=row.pk, done=row.done, finished_at=None)
    due_at = row.due_at if keep_place else Now()
    times = {"due_at": None, "finished_at": Now()} if last else {"due_at": due_at}
    return bool(stored.update(done=row.done + count, attempts=0, **times, **fields))
