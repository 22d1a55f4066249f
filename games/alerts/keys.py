"""The site's VAPID key, to which browsers tie their subscriptions."""

from functools import cache

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urlencode


@cache
def signer(private_key: str) -> Vapid:
    vapid = Vapid.from_raw(private_key.encode())
    vapid.conf["no-strict"] = True  # Its check of the contact refuses a port or an address.
    return vapid


@cache
def public_key(private_key: str) -> str:
    point = signer(private_key).public_key.public_bytes(
        Encoding.X962, PublicFormat.UncompressedPoint
    )
    return b64urlencode(point)
