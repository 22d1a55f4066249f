"""Speaking to the browsers' push services (RFC 8030)."""

import hashlib
import json
import logging
import re
import ssl
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from functools import cache
from http import HTTPStatus
from http.client import HTTPException
from typing import NamedTuple
from urllib.request import HTTPSHandler, OpenerDirector, ProxyHandler, Request

import certifi
import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.http import urlsafe_base64_decode

from games.lib.forms import whole_number
from games.people.alerts import keys
from games.people.alerts.models import Subscription
from games.people.alerts.subscriptions import service_of

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
GOOGLE = ("fcm.googleapis.com", "jmt17.google.com")
"""It keeps only four topics for a device and rations their pushes, so it is given no `Topic`."""
THROTTLED = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.NOT_ACCEPTABLE)
"""Microsoft says it with 406."""

# Apple's and Mozilla's codes. The rest of an answer may repeat the endpoint, which is a secret.
_REASON = re.compile(rb'"(?:reason|errno)": ?"?(\w+)')


class Message(NamedTuple):
    words: dict[str, str]
    link: str
    seconds: int
    """How long a service holds it for a device that is off. Microsoft refuses 0."""
    urgent: bool


class Outcome(Enum):
    DONE = auto()
    """Taken, or refused in a way that a retry would not change."""
    GONE = auto()
    RETRY = auto()


class Answer(NamedTuple):
    outcome: Outcome
    retry_after: int = 0


def send_all(pushes: Sequence[tuple[Message, Subscription]]) -> list[Answer]:
    """All at once, so that a service that hangs holds up no other."""
    requests = [request_for(*push) for push in pushes]
    with ThreadPoolExecutor(len(requests) or 1) as threads:
        return list(threads.map(_send, requests))


def request_for(message: Message, to: Subscription) -> Request | None:
    """None if the site no longer sends to that service."""
    service = service_of(to.endpoint)
    if service is None:
        return None
    headers = {
        "Authorization": keys.authorization(service),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(message.seconds),
        "Urgency": "high" if message.urgent else "normal",
    }
    if service not in GOOGLE:
        # The service can read this, and a room's code is a way in. Apple decodes it as Base64.
        headers["Topic"] = hashlib.sha256(f"{to.auth}{message.link}".encode()).hexdigest()[:32]
    body = http_ece.encrypt(
        json.dumps(message.words | {"link": message.link}).encode(),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(to.p256dh),
        auth_secret=urlsafe_base64_decode(to.auth),
    )
    return Request(to.endpoint, body, headers)


def _send(request: Request | None) -> Answer:
    if request is None:
        return Answer(Outcome.GONE)
    service = request.host
    try:
        with _client().open(request, timeout=TIMEOUT_SECONDS) as response:
            status, text = response.status, response.read(1000)
    except (OSError, HTTPException) as error:
        logger.warning("%s did not answer a push: %s.", service, type(error).__name__)
        return Answer(Outcome.RETRY)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Answer(Outcome.GONE)
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        reason = f" ({found[1].decode()})" if (found := _REASON.search(text)) else ""
        logger.warning("%s answered a push with %s%s.", service, status, reason)
    if status in THROTTLED or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Answer(Outcome.RETRY, whole_number(response.headers.get("Retry-After", "")) or 0)
    return Answer(Outcome.DONE)


@cache
def _client() -> OpenerDirector:
    """It has no handler for a redirect, or for any scheme but HTTPS."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # For a Python that has none, as on macOS.
    client = OpenerDirector()
    client.add_handler(ProxyHandler())
    client.add_handler(HTTPSHandler(context=context))
    return client
