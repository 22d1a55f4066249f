"""The answer to a request that was not let in. It needs no database and no thread."""

import random
from http import HTTPStatus
from urllib.parse import parse_qsl, urlsplit

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from prometheus_client import Counter

from games.lib.refusals import Refusal
from games.lib.responses import refusal_partial

RETRY_SECONDS = range(3, 9)
"""Chosen at random, so that a crowd does not come back all at once."""
LARGEST_KEPT_FORM = 16_384
MOST_KEPT_FIELDS = 50
TURNED_AWAY = Counter("crownhead_turned_away", "Requests that found the process too busy.")
_SECRET_WORDS = ("password", "recovery")
BARE_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
"""For an answer that passes through no middleware."""


class Busy(Refusal):
    status = HTTPStatus.SERVICE_UNAVAILABLE

    def __init__(self, seconds: int) -> None:
        super().__init__(f"The site is very busy, so that was not done. Try again in {seconds} s.")
        self.headers = {**BARE_HEADERS, "Retry-After": str(seconds)}


def busy_response(request: HttpRequest) -> HttpResponse:
    """A page that tries again by itself for a browser, and a sentence for a script."""
    TURNED_AWAY.inc()
    seconds = random.choice(RETRY_SECONDS)
    busy = Busy(seconds)
    if request.headers.get("HX-Request"):
        response = HttpResponse(refusal_partial(busy))
    elif "text/html" in request.headers.get("Accept", ""):
        posted = request.method == "POST"
        context = {"seconds": seconds, "posted": posted, "fields": posted and _fields(request)}
        response = HttpResponse(render_to_string("busy.html", context))
    else:
        response = HttpResponse(busy.message, content_type="text/plain; charset=utf-8")
    response["Content-Length"] = len(response.content)
    return busy.applied_to(response)


def _fields(request: HttpRequest) -> list[tuple[str, str]]:
    """The form, if the page may carry it and send it again. Otherwise the browser still has it.

    A page cannot carry a file and should not hold a secret, and sending another site's form
    would pass it off as ours.
    """
    if request.content_type != "application/x-www-form-urlencoded":
        return []
    body = request.read(LARGEST_KEPT_FORM + 1)
    try:
        ours = urlsplit(request.headers.get("Origin", "")).netloc == request.headers.get("Host")
        fields = parse_qsl(
            body.decode(), keep_blank_values=True, errors="strict", max_num_fields=MOST_KEPT_FIELDS
        )
    except ValueError:
        return []
    has_secret = any(word in name for name, _ in fields for word in _SECRET_WORDS)
    return fields if ours and len(body) <= LARGEST_KEPT_FORM and not has_secret else []
