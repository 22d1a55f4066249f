"""A cap on the processor time that text or a position from outside may cost.

No limit on size can give one: a position of 100 characters may have 100,000 captures. So each
loop that the input drives calls `check`, which does nothing outside `limited_to`.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")


@dataclass(slots=True)
class _Budget:
    stop_at: float
    """By the thread's own clock, which takes a system call to read."""
    look_at: float = 0.0
    """By the wall's, which is cheap, and never the slower of the two."""


_budget: ContextVar[_Budget | None] = ContextVar("budget", default=None)


class OverBudget(Exception):
    """Not a `RulesError`, which a reader would take for one game's fault, and go on."""


@contextmanager
def limited_to(seconds: float) -> Iterator[None]:
    """Only this thread's own time counts, and not what it spends waiting for others."""
    stop_at, outer = time.thread_time() + seconds, _budget.get()
    token = _budget.set(_Budget(min(stop_at, outer.stop_at) if outer else stop_at))
    try:
        yield
    finally:
        _budget.reset(token)


def attempt(seconds: float, work: Callable[[], Result]) -> Result | None:
    """Nothing if the work takes longer. It raises only if a budget around this one is spent."""
    with suppress(OverBudget), limited_to(seconds):
        return work()
    check()
    return None


def check() -> None:
    if (budget := _budget.get()) and (now := time.monotonic()) >= budget.look_at:
        if (left := budget.stop_at - time.thread_time()) <= 0:
            raise OverBudget
        budget.look_at = now + left
