import pytest

from games.players.signals import player_signed_out


@pytest.fixture
def signed_out():
    """The ids of the players whose sockets were told to identify themselves again."""
    ids = []

    def note(player_id, **_):
        ids.append(player_id)

    player_signed_out.connect(note)
    yield ids
    player_signed_out.disconnect(note)
