from threading import Event

import pytest

from games.bots import brain


@pytest.fixture(autouse=True)
def _cold_engine(monkeypatch):
    """A test plays against the stand-in unless it asks for `engine`."""
    monkeypatch.setattr(brain, "engine_ready", Event())


@pytest.fixture
def engine(_cold_engine):
    brain.warm()
    assert brain.engine_ready.is_set()


@pytest.fixture(params=["engine", "stand-in"])
def either_brain(request):
    if request.param == "engine":
        request.getfixturevalue("engine")
