from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games.learn.puzzles import collection, daily, picker
from tests.games.learn.puzzles.solvers.stock import ALL, DAILY
from tests.people import ann, bob  # noqa: F401

CACHED = (collection.by_rating, collection._index, picker.shelf_of, daily._candidates)


@pytest.fixture(autouse=True)
def ship(monkeypatch):
    """`ship(puzzles)` is a release with those puzzles. Every day's is `DAILY`."""

    def release(puzzles):
        monkeypatch.setattr(
            collection, "read", lambda rules, _: [each for each in puzzles if each.rules == rules]
        )
        for each in CACHED:
            each.cache_clear()

    release(ALL)
    monkeypatch.setattr(daily, "_candidates", lambda: [DAILY])
    yield release
    release(())


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=datetime(2031, 3, 10, 12, tzinfo=UTC))
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock
