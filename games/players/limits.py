"""Rate limits, counted in Redis for all processes. While Redis is away, nothing is limited.

The limits by address leave room for a class of 60 behind one router.
"""

import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from limits import RateLimitItem, parse
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import ConnectionError as RedisConnectionError
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.players.addresses import request_address
from games.players.refusals import TooMany

logger = logging.getLogger(__name__)

LEAVE_ALONE_SECONDS = 5
"""After Redis fails to answer, so that a frozen one does not delay every request."""

_away_until: dict[str, float] = {}


@dataclass(frozen=True)
class Limit:
    what: str
    """Completes "Too many …"."""
    per_player: str = ""
    per_address: str = ""

    def spend(self, source: HttpRequest | str, player_id: int | None = None, cost: int = 1) -> None:
        """Count one use by a request or an address, and raise `TooMany` if it was one too many."""
        with _unless_redis_is_away():
            for item, key in self._counters(source, player_id):
                if not _limiter(settings.REDIS_URL).hit(item, self.what, key, cost=cost):
                    raise self._refusal(item, key)

    def check(self, source: HttpRequest | str, player_id: int | None = None) -> None:
        """Raise `TooMany` if the limit is used up, without counting a use."""
        with _unless_redis_is_away():
            for item, key in self._counters(source, player_id):
                if not _limiter(settings.REDIS_URL).test(item, self.what, key):
                    raise self._refusal(item, key)

    def _counters(
        self, source: HttpRequest | str, player_id: int | None
    ) -> Iterator[tuple[RateLimitItem, str]]:
        if not settings.RATE_LIMITS or time.monotonic() < _away_until.get(settings.REDIS_URL, 0):
            return
        if self.per_player and player_id is not None:
            yield parse(self.per_player), f"player-{player_id}"
        if self.per_address:
            address = source if isinstance(source, str) else request_address(source)
            yield parse(self.per_address), f"address-{address}"

    def _refusal(self, item: RateLimitItem, key: str) -> TooMany:
        window = _limiter(settings.REDIS_URL).get_window_stats(item, self.what, key)
        return TooMany(self.what, max(1, math.ceil(window.reset_time - time.time())))


NEW_GUESTS = Limit("new players from your network", per_address="300 per 10 minutes")
ROOMS = Limit("new games", per_player="40 per 10 minutes", per_address="1200 per 10 minutes")
REMATCHES = Limit("rematches", per_player="120 per 10 minutes")
WRONG_CODES = Limit("wrong codes", per_player="20 per 5 minutes", per_address="400 per 5 minutes")
CHAT = Limit("messages", per_player="10 per 20 seconds")
REPORTS = Limit("reports", per_player="10 per hour", per_address="600 per hour")
PICTURES = Limit("pictures", per_address="300 per minute")
SOCKETS = Limit("connections", per_player="60 per minute", per_address="1800 per minute")
PAGE_SOCKETS = Limit("open pages", per_player="120 per minute", per_address="3600 per minute")
SOCKET_MESSAGES = Limit("moves", per_player="200 per 10 seconds", per_address="6000 per 10 seconds")


@cache
def _limiter(url: str) -> FixedWindowRateLimiter:
    storage = RedisStorage(
        f"redis+{url}" if url.startswith("unix:") else url,
        socket_timeout=0.5,
        socket_connect_timeout=0.5,
        retry=Retry(NoBackoff(), 1, (RedisConnectionError,)),  # type: ignore[arg-type]
    )
    return FixedWindowRateLimiter(storage)


@contextmanager
def _unless_redis_is_away() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        _away_until[settings.REDIS_URL] = time.monotonic() + LEAVE_ALONE_SECONDS
        logger.warning("Rate limits are not applied, as Redis did not answer: %s", error)
