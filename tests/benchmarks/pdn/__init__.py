"""How the PDN reader's time and memory grow, and what a request can cost."""

from collections.abc import Callable

from tests.benchmarks.pdn.costs import costliest_requests
from tests.benchmarks.pdn.growth import hostile_text, memory, reading_time

BENCHMARKS: dict[str, Callable[[], None]] = {
    "pdn-time": reading_time,
    "pdn-memory": memory,
    "pdn-hostile": hostile_text,
    "pdn-requests": costliest_requests,
}
