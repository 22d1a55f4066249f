import pytest

from tests.rooms.api.support import Bot


@pytest.fixture
def bot(db):
    return Bot()
