"""A refusal in words, for a page, a script or a socket."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from games.lib.refusals import Refusal, Unavailable

HEADINGS = {
    HTTPStatus.FORBIDDEN: _("You cannot do that"),
    HTTPStatus.NOT_FOUND: _("Nothing here"),
    HTTPStatus.CONFLICT: _("Not just now"),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: _("That is too large"),
    HTTPStatus.TOO_MANY_REQUESTS: _("Slow down a little"),
    HTTPStatus.SERVICE_UNAVAILABLE: _("Back in a moment"),
}


def wants_partial(request: HttpRequest) -> bool:
    """A script may send any value, whereas django-htmx's `request.htmx` takes only "true"."""
    return bool(request.headers.get("HX-Request"))


def refusal_context(refusal: Refusal) -> dict[str, object]:
    """For `refusal.html`."""
    return {"heading": HEADINGS.get(refusal.status, _("That did not work")), "message": refusal}


def refusal_partial(refusal: Refusal) -> str:
    return render_to_string("players/refusal.html", {"refusal": refusal})


def refusal_response(
    request: HttpRequest, refusal: Refusal, *, partial: bool = False
) -> HttpResponse:
    """A partial for a script, and a whole page for a browser that navigated here."""
    if partial or wants_partial(request):
        response = HttpResponse(refusal_partial(refusal))
    elif isinstance(refusal, Unavailable):
        # Without the request, nothing in the page asks the database who is visiting.
        response = HttpResponse(render_to_string("refusal.html", refusal_context(refusal)))
    else:
        response = render(request, "refusal.html", refusal_context(refusal))
    return refusal.applied_to(response)
