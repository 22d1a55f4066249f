"""Below the ORM: the busiest queries, and a database that is slow, ill or restarting."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from threading import Lock, local
from typing import Any

from django.db import Error, InterfaceError, InternalError, OperationalError, connection
from django.db.backends.signals import connection_created
from django.db.backends.utils import CursorWrapper
from psycopg import errors

CONNECTION_ERRORS = (OperationalError, InterfaceError)
FAULTS = (*CONNECTION_ERRORS, InternalError)
"""Errors that are no fault of the query. A read-only database raises the last."""

LOCK_WAIT_SECONDS = 2

_replacing_pool = Lock()
_cursors = local()


def run_often(sql: str, values: Sequence[Any] | Mapping[str, Any] | None = None) -> CursorWrapper:
    """Run one of the few statements that run all day, on a cursor that this thread keeps for it.

    A new cursor works out afresh how to send and read each column, which costs as much as the rest.
    """
    connection.ensure_connection()
    # psycopg keeps what it has worked out only for the very same string object.
    same_sql, raw = vars(_cursors).get(sql, (sql, None))
    if raw is None or raw.connection is not connection.connection:
        with connection.wrap_database_errors:
            raw = connection.connection.cursor(binary=True)
        vars(_cursors)[sql] = (same_sql, raw)
    wrap = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
    cursor = wrap(raw)
    cursor.execute(same_sql, values)
    return cursor


def bound_waits(statement_seconds: int) -> None:
    """Limit this process's waits for a lock, its statements and its pauses in a transaction.

    Only web processes and workers call this, so a migration or a backup takes as long as it needs.
    """
    limits = (
        f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'; "
        f"SET statement_timeout = '{statement_seconds}s'; "
        f"SET idle_in_transaction_session_timeout = '{statement_seconds}s'"
    )

    # A pooler may refuse these as start-up options.
    def apply(connection: Any, **_: Any) -> None:
        with connection.wrap_database_errors:
            connection.connection.execute(limits, prepare=False)

    connection_created.connect(apply, weak=False, dispatch_uid="bound_waits")


def gave_up_waiting(error: BaseException) -> bool:
    """Whether something else was in the way. The database itself is then well."""
    waits = (errors.LockNotAvailable, errors.QueryCanceled, errors.DeadlockDetected)
    return isinstance(error.__cause__, waits)


def is_read_only(error: BaseException) -> bool:
    return isinstance(error.__cause__, errors.ReadOnlySqlTransaction)


def check_pool(*, always: bool) -> None:
    """Raise an `OperationalError` if others are waiting for a connection, and none comes free."""
    pool = connection.pool  # type: ignore[attr-defined]
    if always or pool.get_stats()["requests_waiting"]:
        with connection.wrap_database_errors:
            pool.putconn(pool.getconn(timeout=1))


def release() -> None:
    """Give this thread's connection up, dead or alive. Its next query takes a fresh one."""
    with suppress(Error):
        connection.close()


def reconnect_all() -> None:
    """Replace the process's pool too.

    A pool left to itself tries its dead connections one by one and backs off between attempts,
    which stalls the first moves after a restart for many seconds.
    """
    release()
    with _replacing_pool, suppress(Error):
        connection.close_pool()  # type: ignore[attr-defined]
