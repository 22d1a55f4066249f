"""The network address that a visitor's rate limits are counted against."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest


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
