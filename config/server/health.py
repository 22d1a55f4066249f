"""`/healthz`, and `/metrics` for Prometheus."""

import logging
import os
import time
from collections.abc import Iterator
from datetime import timedelta

import redis
from django.conf import settings
from django.db import Error, connection
from django.db.models.functions import Now
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from redis.backoff import NoBackoff
from redis.retry import Retry

from config.models import WorkerLane
from config.server.worker import all_jobs
from games.lib.due import Queue, seconds_overdue
from games.play import outages

logger = logging.getLogger(__name__)

SILENCE = timedelta(seconds=10)
"""Of the clock lane. It counts from this process's start at the earliest, as both start at once."""
_STARTED = time.monotonic()


def database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error as error:
        logger.warning("Postgres does not answer: %s", error)
        return False
    return True


def clock_lane_works() -> bool:
    if time.monotonic() - _STARTED < SILENCE.total_seconds():
        return True
    try:
        works = WorkerLane.objects.filter(name="clock", worked_at__gt=Now() - SILENCE).exists()
    except Error:
        return False
    if not works:
        logger.warning("The clock lane is silent, so no flag falls.")
    return works


def redis_answers() -> bool:
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL,
            socket_connect_timeout=1,
            socket_timeout=1,
            retry=Retry(NoBackoff(), 0),
        ) as client:
            client.ping()
    except redis.RedisError as error:
        logger.warning("Redis does not answer: %s", error)
        return False
    return True


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Whether this process can store moves and reach Redis, and whether flags fall."""
    database = outages.can_store_moves() and database_answers()
    answers = {
        "database": database,
        "clock": database and clock_lane_works(),
        "redis": redis_answers(),
    }
    return JsonResponse(answers, status=200 if all(answers.values()) else 503)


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
    """Without the token it does not exist."""
    offered = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    if not (token and constant_time_compare(offered, f"Bearer {token}")):
        raise Http404
    body = generate_latest(_web) + generate_latest(_shared)
    return HttpResponse(body, content_type=CONTENT_TYPE_LATEST)
