"""Getting back to a database that has restarted, for threads that keep their connection."""

from contextlib import suppress
from threading import Lock

from django.db import Error, InterfaceError, OperationalError, connection

CONNECTION_ERRORS = (OperationalError, InterfaceError)

_replacing_pool = Lock()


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
