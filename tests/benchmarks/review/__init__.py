"""What a review costs, and how far it can be trusted."""

from collections.abc import Callable

from tests.benchmarks.review.cost import sixty_plies
from tests.benchmarks.review.truth import agreement, naming

BENCHMARKS: dict[str, Callable[[], None]] = {
    "review": sixty_plies,
    "review-naming": naming,
    "review-agreement": agreement,
}
