"""`crownhead hub` as a tournament sees it."""

from tests.benchmarks.hub.clock import overstep

BENCHMARKS = {"hub-clock": overstep}
