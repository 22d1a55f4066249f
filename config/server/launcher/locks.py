"""File locks, which unlike pid files cannot go stale: the kernel drops them with their holder."""

import fcntl
from typing import IO


def try_lock(file: IO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
