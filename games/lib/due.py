"""Background work is a due-time column: it commits with its cause, so a crash loses none.

An app lists its `Queue`s and `Chore`s as `JOBS` in a `work` module, where the worker finds them.
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal, TypeVar

from django.db import connection, models, transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from games.lib.database import CONNECTION_ERRORS, run_often

logger = logging.getLogger(__name__)

Lane = Literal["clock", "bots", "reviews", "alerts", "analysis"]
Row = TypeVar("Row", bound=models.Model)

RETRY_AFTER = timedelta(seconds=5)


@dataclass(frozen=True)
class Queue:
    """`step` is called while some row's `column` lies in the past, and says if it did anything."""

    name: str
    lane: Lane
    model: type[models.Model]
    column: str
    step: Callable[[], bool]
    prepare: Callable[[], None] | None = None
    """Called once as the lane starts."""


@dataclass(frozen=True)
class Chore:
    """`run` is called every so often, by every worker of the lane."""

    name: str
    lane: Lane
    every: timedelta
    run: Callable[[], Any]


def seconds_overdue(queues: Sequence[Queue]) -> list[float | None]:
    """The age of each queue's oldest row in one query: negative if early, None if it has none."""
    if not queues:
        return []
    quote = connection.ops.quote_name
    ages = ", ".join(
        f"(SELECT extract(epoch FROM statement_timestamp() - min({quote(queue.column)}))::float8 "
        f"FROM {quote(queue.model._meta.db_table)})"
        for queue in queues
    )
    return list(run_often(f"SELECT {ages}").fetchone() or ())


def claim(rows: QuerySet[Row], column: str) -> QuerySet[Row]:
    """Lock those that are due and that no other worker holds: in their order, or soonest first."""
    due = rows.filter(**{f"{column}__lte": Now()}).order_by(*rows.query.order_by, column)
    return due.select_for_update(skip_locked=True, no_key=True)


def postpone(row: models.Model, column: str, by: timedelta, **changes: object) -> None:
    type(row)._default_manager.filter(pk=row.pk).update(**{column: Now() + by}, **changes)


@transaction.atomic
def lease(rows: QuerySet[Row], column: str, length: timedelta, **changes: object) -> Row | None:
    """Take the next row, as it stood, for work that holds no lock.

    A lease only moves the due time forward, so a dead worker's row simply falls due again.
    """
    if row := claim(rows, column).first():
        postpone(row, column, length, **changes)
    return row


def work_on_next(model: type[Row], column: str, handle: Callable[[Row], bool | None]) -> bool:
    """Lock the row that is due soonest and handle it, in one transaction; say if there was one.

    `handle` must clear or move the due time, or return False for "not yet". If it fails, its work
    is undone and the row is postponed, so that one bad row never blocks a lane.
    """
    with transaction.atomic():
        row = claim(model._default_manager.all(), column).first()
        if row is None:
            return False
        try:
            with transaction.atomic():
                return handle(row) is not False
        except Exception as error:
            if isinstance(error, CONNECTION_ERRORS) and not connection.is_usable():
                raise
            logger.exception(
                "%s %s failed on %s, and is postponed.", model.__name__, row.pk, column
            )
            postpone(row, column, RETRY_AFTER)
    return True
