import pytest

from games.lib import broadcast


@pytest.fixture
def signed_out(monkeypatch):
    """The ids of the players whose sockets were told to identify themselves again."""
    ids = []
    monkeypatch.setattr(broadcast, "signed_out", ids.append)
    return ids
