import pytest

from tests.benchmarks.__main__ import discover, main
from tests.benchmarks.engine.matches import Tally, wilson


def test_benchmarks_are_found_in_the_sub_packages():
    assert "engine-levels" in discover()


def test_only_the_named_benchmarks_run():
    ran = []
    known = {name: lambda name=name: ran.append(name) for name in "abc"}
    assert main(["c", "a"], known) is None
    assert "no benchmark called 'd'" in main(["b", "d"], known)
    assert ran == ["c", "a"]


def test_a_broken_benchmark_fails_the_run_but_does_not_stop_it():
    ran = []
    assert main([], {"a": lambda: 1 / 0, "b": lambda: ran.append("b")}) == "Did not finish: a."
    assert ran == ["b"]


def test_the_intervals_have_their_textbook_values():
    assert wilson(0, 100) == pytest.approx((0, 0.037), abs=0.001)
    assert wilson(18, 20) == pytest.approx((0.699, 0.972), abs=0.001)
    tally = Tally([[1, 1], [0.5, 0.5]] * 25)
    assert (tally.share, *tally.interval()) == pytest.approx((0.75, 0.68, 0.82), abs=0.001)
