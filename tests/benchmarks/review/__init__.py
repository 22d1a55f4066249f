"""What a review costs."""

from collections.abc import Callable

from tests.benchmarks.review.cost import sixty_plies

BENCHMARKS: dict[str, Callable[[], None]] = {"review": sixty_plies}
