"""The content security policy's one part that depends on the request."""

from contextlib import suppress
from urllib.parse import urlsplit

from csp.middleware import CSPMiddleware, PolicyParts
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase


class SocketCSPMiddleware(CSPMiddleware):
    """Names this site's sockets, which Safari before 16 does not count as `'self'`."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            parts.update = {"connect-src": _socket_sources(request), **(parts.update or {})}
        return parts


def _socket_sources(request: HttpRequest) -> list[str]:
    """A proxy may hide the page's scheme and its host, so each that it could have is named."""
    hosts = {urlsplit(origin).netloc for origin in settings.CSRF_TRUSTED_ORIGINS}
    with suppress(DisallowedHost):
        hosts.add(request.get_host())
    # A policy cannot spell an IPv6 address.
    named = sorted(host for host in hosts if not host.startswith("["))
    return [f"{scheme}://{host}" for host in named for scheme in ("ws", "wss")]
