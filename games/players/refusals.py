"""The one exception by which the site says no, and its answer over HTTP."""

from datetime import datetime
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from games.players.models import FOR_GOOD


class Refusal(Exception):
    """Its message names the cause, and is shown to the visitor as it is."""

    status = HTTPStatus.BAD_REQUEST
    heading = "That did not work"

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.headers: dict[str, str] = {}

    def applied_to(self, response: HttpResponse) -> HttpResponse:
        """The response that shows this refusal, given its status and headers."""
        response.status_code = self.status
        for name, value in self.headers.items():
            response[name] = value
        return response


class Forbidden(Refusal):
    status = HTTPStatus.FORBIDDEN
    heading = "You cannot do that"


class NotFound(Refusal):
    status = HTTPStatus.NOT_FOUND
    heading = "Nothing here"


class Conflict(Refusal):
    status = HTTPStatus.CONFLICT
    heading = "Not just now"


class Invalid(Refusal):
    status = HTTPStatus.UNPROCESSABLE_ENTITY


class Unavailable(Refusal):
    status = HTTPStatus.SERVICE_UNAVAILABLE
    heading = "Back in a moment"

    def __init__(
        self, message: str = "The site cannot use its database just now. Try again shortly."
    ) -> None:
        super().__init__(message)
        self.headers["Retry-After"] = "2"


class HeldUp(Unavailable):
    def __init__(self, *, clock_stopped: bool) -> None:
        clock = " Its clock is stopped until it can." if clock_stopped else " Try again shortly."
        super().__init__(f"This game cannot be saved just now.{clock}")


class TooMany(Refusal):
    status = HTTPStatus.TOO_MANY_REQUESTS
    heading = "Slow down a little"

    def __init__(self, what: str, seconds: int) -> None:
        wait = f"{seconds} s" if seconds < 120 else f"{-(-seconds // 60)} minutes"
        super().__init__(f"Too many {what}. Try again in {wait}.")
        self.seconds = seconds
        self.headers["Retry-After"] = str(seconds)


class Banned(Forbidden):
    def __init__(self, until: datetime) -> None:
        super().__init__(f"A moderator has banned you {how_long(until)}.")


def how_long(until: datetime) -> str:
    return "for good" if until >= FOR_GOOD else f"until {until.day} {until:%B %Y, %H:%M} UTC"


def refusal_partial(refusal: Refusal) -> str:
    return render_to_string("players/refusal.html", {"refusal": refusal})


def refusal_response(
    request: HttpRequest, refusal: Refusal, *, partial: bool = False
) -> HttpResponse:
    """A partial for a script, and a whole page for a browser that navigated here."""
    if partial or request.headers.get("HX-Request"):
        response = HttpResponse(refusal_partial(refusal))
    else:
        context: dict[str, object] = {"heading": refusal.heading, "message": refusal.message}
        if isinstance(refusal, Unavailable):
            # Without the request, nothing in the page asks the database who is visiting.
            response = HttpResponse(render_to_string("refusal.html", context))
        else:
            response = render(request, "refusal.html", context)
    return refusal.applied_to(response)
