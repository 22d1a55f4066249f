"""A program written against a release keeps working."""

import subprocess
import sys

import pytest

from tests.harness.command import environment
from tests.released import broken, takes_the_same_calls


def test_every_released_name_signature_and_route_is_still_there():
    result = subprocess.run(
        [sys.executable, "-m", "tests.released", "check"],
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert result.stdout == "Checked.\n", result.stdout + result.stderr


def test_a_missing_module_name_or_route_is_noticed():
    gone = ["games.nothing", "games.play:nothing", "/nothing/ nothing", "games.play:move ( game"]
    assert len(list(broken(gone))) == len(gone)


@pytest.mark.parametrize(
    ("now", "fine"),
    [
        ("a b= *c= *d=", True),
        ("a b= c=", True),
        ("a b *c=", False),
        ("b= a *c=", False),
        ("a b=", False),
        ("a b= *c= *d", False),
    ],
)
def test_a_signature_may_only_gain_what_is_optional(now, fine):
    assert takes_the_same_calls(["a", "b=", "*c="], now.split()) is fine
