"""Speaking to the browsers' push services. Only the `alerts` lane imports this: it is heavy."""

import asyncio
import hashlib
import json
import logging
import ssl
import time
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from http import HTTPStatus

import aiohttp
import certifi
from django.conf import settings
from pywebpush import WebPusher

from games.alerts import keys
from games.alerts.models import Alert, Subscription
from games.alerts.subscriptions import service_of

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
KEEP_SECONDS = 3 * 24 * 60 * 60
"""How long a service holds a push for a device that is switched off."""
SIGNATURE_SECONDS = 60 * 60


class Outcome(Enum):
    DONE = auto()
    """Taken, or refused in a way that a retry would not change."""
    GONE = auto()
    RETRY = auto()


def send_all(pushes: Sequence[tuple[Alert, Subscription]]) -> list[Outcome]:
    """All at once, so that together they take no longer than one timeout."""

    async def send() -> list[Outcome]:
        async with aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=_authorities(), limit=0),
            timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
            trust_env=True,
        ) as client:
            return await asyncio.gather(*(_send(client, *push) for push in pushes))

    return asyncio.run(send()) if pushes else []


async def _send(client: aiohttp.ClientSession, alert: Alert, to: Subscription) -> Outcome:
    service = service_of(to.endpoint)
    if service is None:  # The setting has changed since.
        return Outcome.GONE
    message = json.dumps({"title": alert.title, "body": alert.body, "link": alert.link})
    pusher = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
    claims = {
        "aud": f"https://{service}",
        "sub": settings.PUSH_CONTACT,
        "exp": int(time.time()) + SIGNATURE_SECONDS,
    }
    headers = keys.signer(settings.PUSH_KEY).sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEEP_SECONDS),
        # The service can read this, and a room's code is a way in.
        "Topic": hashlib.sha256(f"{to.auth}{alert.link}".encode()).hexdigest()[:32],
    }
    body = pusher.encode(message.encode())["body"]
    try:
        # The library's own `send` follows redirects.
        async with client.post(
            to.endpoint, data=body, headers=headers, allow_redirects=False
        ) as response:
            status = response.status
    except (aiohttp.ClientError, TimeoutError) as error:
        logger.warning("%s did not answer a push: %s.", service, type(error).__name__)
        return Outcome.RETRY
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Outcome.GONE
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        logger.warning("%s answered a push with %s.", service, status)
    busy = status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return Outcome.RETRY if busy else Outcome.DONE


@cache
def _authorities() -> ssl.SSLContext:
    """The system's, and certifi's for a Python that has none, as on macOS."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
