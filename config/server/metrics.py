"""`/metrics` for Prometheus. Without the token it does not exist."""

import os
from collections.abc import Iterator

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from config.server.worker import all_jobs
from games.lib.due import Queue, seconds_overdue


class Backlog(Collector):
    """Read from the database at each scrape, so any web process reports it for all workers."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        queues = [job for job in all_jobs() if isinstance(job, Queue)]
        oldest = GaugeMetricFamily(
            "crownhead_oldest_due_seconds",
            "How long the oldest row of a queue has been due.",
            labels=["queue", "lane"],
        )
        for queue, age in zip(queues, seconds_overdue(queues), strict=True):
            oldest.add_metric([queue.name, queue.lane], max(age or 0, 0))
        yield oldest


_shared = CollectorRegistry()
_shared.register(Backlog())

# Behind one port a scrape reaches any of the web processes, so each answers for them all.
_web = REGISTRY
if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
    MultiProcessCollector(_web := CollectorRegistry())


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    if not (token and constant_time_compare(offered, f"Bearer {token}")):
        raise Http404
    body = generate_latest(_web) + generate_latest(_shared)
    return HttpResponse(body, content_type=CONTENT_TYPE_LATEST)
