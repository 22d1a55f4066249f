"""The site's VAPID key (RFC 8292), to which browsers tie their subscriptions."""

import re
import time
from functools import cache

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid
from py_vapid.utils import b64urlencode

TOKEN_SECONDS = 12 * 60 * 60
"""Services take none that lasts over a day, and Apple asks for at most one new token an hour."""
SPARE_SECONDS = 10 * 60
"""For a service whose clock is ahead."""
NO_CONTACT = "mailto:nobody@example.com"
"""Apple refuses a token with no subject, or with one that is not on the public internet."""

_PUBLIC_NAME = re.compile(r"([a-z0-9-]+\.)+[a-z][a-z0-9-]+")
_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".arpa", ".test", ".invalid")

_tokens: dict[tuple[str, str], tuple[int, str]] = {}


@cache
def public_key(private_key: str) -> str:
    key = Vapid.from_raw(private_key.encode()).public_key
    return b64urlencode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def authorization(service: str) -> str:
    """The header for a push service's host. One token serves until it is about to expire."""
    now, key = int(time.time()), settings.PUSH_KEY
    expires, header = _tokens.get((key, service), (0, ""))
    if expires - now < SPARE_SECONDS:
        expires = now + TOKEN_SECONDS
        claims = {"aud": f"https://{service}", "sub": contact(), "exp": expires}
        signer = Vapid.from_raw(key.encode())
        signer.conf["no-strict"] = True  # Its check of the audience refuses a port.
        header = signer.sign(claims)["Authorization"]
        _tokens[key, service] = expires, header
    return header


def contact() -> str:
    for name in settings.HOST_NAMES:
        host = name.lower().lstrip(".")
        if _PUBLIC_NAME.fullmatch(host) and not host.endswith(_LOCAL_ENDINGS):
            return f"https://{host}"
    return NO_CONTACT
