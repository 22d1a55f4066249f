"""`/healthz`: whether this process can store moves and reach Redis, and whether flags fall."""

import logging
import time
from datetime import timedelta

import redis
from django.conf import settings
from django.db import Error, connection
from django.db.models.functions import Now
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis.backoff import NoBackoff
from redis.retry import Retry

from config.models import Pulse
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
        works = Pulse.objects.filter(lane="clock", felt_at__gt=Now() - SILENCE).exists()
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
    database = outages.can_store_moves() and database_answers()
    answers = {
        "database": database,
        "clock": database and clock_lane_works(),
        "redis": redis_answers(),
    }
    return JsonResponse(answers, status=200 if all(answers.values()) else 503)
