"""A long history against a short one. docs/performance.md has the method and the figures."""

from collections.abc import Callable


def profile() -> None:
    """A profile and a settlement at 10,000 games beside 100."""
    from tests.harness.environment import set_up_django

    set_up_django()
    from tests.benchmarks.profile.growth import measure

    measure()


BENCHMARKS: dict[str, Callable[[], None]] = {"profile": profile}
