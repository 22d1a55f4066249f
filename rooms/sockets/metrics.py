"""This web process's own figures for Prometheus."""

from prometheus_client import Gauge, Histogram

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)

MOVE_SECONDS = Histogram(
    "crownhead_move_seconds", "From a move's arrival to its answer.", buckets=_BUCKETS
)
QUEUE_WAIT_SECONDS = Histogram(
    "crownhead_queue_wait_seconds",
    "How long a socket's work waited for a database thread.",
    buckets=_BUCKETS,
)
SOCKETS = Gauge("crownhead_sockets", "Open room sockets.", multiprocess_mode="livesum")
