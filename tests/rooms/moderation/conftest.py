import pytest

from rooms.moderation.rulings import Ruling
from tests.rooms.chat.conftest import room  # noqa: F401
from tests.rooms.moderation.support import logged_in, new_moderator


@pytest.fixture
def mo(db):
    return new_moderator()


@pytest.fixture
def desk(mo):
    """A moderator's browser."""
    return logged_in(mo)


@pytest.fixture
def ruling(mo):
    return Ruling(mo, "Be kind.")
