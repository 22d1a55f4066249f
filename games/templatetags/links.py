"""Addresses that still work when they leave this device."""

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString

register = template.Library()

_THIS_DEVICE = {"localhost", "127.0.0.1", "[::1]", "0.0.0.0"}


def site_url(request: HttpRequest) -> str:
    """The public address, else the one in use, unless no other device could open that."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    host = request.get_host()
    if settings.NETWORK_URL and split_domain_port(host)[0] in _THIS_DEVICE:
        return settings.NETWORK_URL
    return f"{request.scheme}://{host}"


@register.simple_tag(takes_context=True)
def absolute_url(context: template.Context, path: str) -> str:
    # Error pages are rendered without a request.
    request = context.get("request")
    return f"{site_url(request) if request else settings.PUBLIC_URL}{path}"


@register.simple_tag
def qr_svg(link: str) -> SafeString:
    # Choosing the best of the eight masks would cost more than the rest of a page.
    code = segno.make_qr(link, error="m", mask=2)
    return SafeString(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
