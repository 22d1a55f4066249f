"""The two guests that most tests need. A folder's conftest imports them."""

import pytest

from tests.cast import guest


@pytest.fixture
def ann(db):
    return guest("Ann")


@pytest.fixture
def bob(db):
    return guest("Bob")
