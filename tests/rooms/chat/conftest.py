import pytest

from tests.cast import new_room


@pytest.fixture
def room(ann, bob):
    return new_room(ann, bob)
