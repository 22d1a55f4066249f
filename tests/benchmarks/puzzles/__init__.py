"""Many attempts at puzzles against a few. docs/performance.md has the method and the figures."""

from collections.abc import Callable


def next_puzzle() -> None:
    """The next puzzle after 10,000 attempts beside 10."""
    from tests.harness.environment import set_up_django

    set_up_django()
    from tests.benchmarks.puzzles.growth import measure

    measure()


BENCHMARKS: dict[str, Callable[[], None]] = {"next-puzzle": next_puzzle}
