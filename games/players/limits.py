"""Rate limits, counted in Redis for all processes. While Redis is away, each counts its own.

The limits by address leave room for a class of 60 behind one router.
"""

import logging
import math
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest
from limits import parse
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from redis import ConnectionError as RedisConnectionError
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.lib.refusals import TooMany

logger = logging.getLogger(__name__)

LEAVE_ALONE_SECONDS = 5
"""After Redis fails to answer, so that a frozen one does not delay every request."""
LONGEST_WINDOW = timedelta(hours=1)
"""The privacy page promises that no count, and so no address, is kept for longer."""

_away_until: dict[str, float] = {}
_own_limiter = FixedWindowRateLimiter(MemoryStorage())


@dataclass(frozen=True)
class Limit:
    code: str
    """Of its refusal. It also names its counters."""
    per_player: str = ""
    per_address: str = ""

    def __post_init__(self) -> None:
        for rate in filter(None, (self.per_player, self.per_address)):
            if parse(rate).get_expiry() > LONGEST_WINDOW.total_seconds():
                raise ValueError(f"{self.code} counts for longer than LONGEST_WINDOW.")

    def spend(self, source: HttpRequest | str, player_id: int | None = None, cost: int = 1) -> None:
        """Count one use by a request or an address, and raise `TooMany` if it was one too many."""
        self._ask(source, player_id, cost)

    def check(self, source: HttpRequest | str, player_id: int | None = None) -> None:
        """Raise `TooMany` if the limit is used up, without counting a use."""
        self._ask(source, player_id, None)

    def _ask(self, source: HttpRequest | str, player_id: int | None, cost: int | None) -> None:
        if not settings.RATE_LIMITS:
            return None
        rates = {}
        if self.per_player and player_id is not None:
            rates[f"player-{player_id}"] = self.per_player
        if self.per_address:
            address = source if isinstance(source, str) else request_address(source)
            rates[f"address-{address}"] = self.per_address
        url = settings.REDIS_URL
        if time.monotonic() >= _away_until.get(url, 0):
            try:
                return self._count(_shared_limiter(url), rates, cost)
            except RedisError as error:
                _away_until[url] = time.monotonic() + LEAVE_ALONE_SECONDS
                logger.warning("Redis is not counting rate limits, so this process does: %s", error)
        return self._count(_own_limiter, rates, cost)

    def _count(self, limiter: RateLimiter, rates: dict[str, str], cost: int | None) -> None:
        for who, rate in rates.items():
            counter = parse(rate), self.code, who
            if not (limiter.test(*counter) if cost is None else limiter.hit(*counter, cost=cost)):
                seconds = limiter.get_window_stats(*counter).reset_time - time.time()
                raise TooMany(self.code, max(1, math.ceil(seconds)))


NEW_GUESTS = Limit("too-many-new-players", per_address="300 per 10 minutes")
ROOMS = Limit(
    "too-many-new-games", per_player="40 per 10 minutes", per_address="1200 per 10 minutes"
)
REMATCHES = Limit("too-many-rematches", per_player="120 per 10 minutes")
WRONG_CODES = Limit(
    "too-many-wrong-codes", per_player="20 per 5 minutes", per_address="400 per 5 minutes"
)
CHAT = Limit("too-many-messages", per_player="10 per 20 seconds")
REPORTS = Limit("too-many-reports", per_player="10 per hour", per_address="600 per hour")
PICTURES = Limit("too-many-pictures", per_address="300 per minute")
SOCKETS = Limit("too-many-connections", per_player="60 per minute", per_address="1800 per minute")
PAGE_SOCKETS = Limit(
    "too-many-open-pages", per_player="120 per minute", per_address="3600 per minute"
)
SOCKET_MESSAGES = Limit(
    "too-many-moves", per_player="200 per 10 seconds", per_address="6000 per 10 seconds"
)


@cache
def _shared_limiter(url: str) -> FixedWindowRateLimiter:
    storage = RedisStorage(
        f"redis+{url}" if url.startswith("unix:") else url,
        key_prefix=settings.REDIS_PREFIX,
        socket_timeout=0.5,
        socket_connect_timeout=0.5,
        retry=Retry(NoBackoff(), 1, (RedisConnectionError,)),  # type: ignore[arg-type]
    )
    return FixedWindowRateLimiter(storage)


def request_address(request: HttpRequest) -> str:
    return client_address(
        request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", "")
    )


def client_address(peer: str, forwarded_for: str) -> str:
    """The nearest hop that is not one of our proxies. What lies beyond it could be made up.

    An IPv6 visitor is their /64, since they can pick any address in it.
    """
    address = _parse(peer)
    for hop in reversed(forwarded_for.split(",")):
        if address is None or not any(address in proxy for proxy in settings.TRUSTED_PROXIES):
            break
        if (nearer := _parse(hop)) is None:
            break
        address = nearer
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or "unknown")


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        address = ip_address(text.strip())
        return getattr(address, "ipv4_mapped", None) or address
    return None
