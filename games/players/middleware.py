import codecs
import logging

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games import database, uptime
from games.players.refusals import Invalid, Refusal, Unavailable, refusal_response

logger = logging.getLogger(__name__)

# Python knows many more "charsets". Some decode to lone surrogates, and others only raise.
_CHARSETS = {"utf-8", "ascii", "iso8859-1", "cp1252"}


class RefusalMiddleware(MiddlewareMixin):
    """Answer a `Refusal` from any view, and a database that is away or ill, in words."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Runs before the CSRF check, which is the first to decode a form."""
        if not request.encoding or codecs.lookup(request.encoding).name in _CHARSETS:
            return None
        request.encoding = "utf-8"
        why = "That request is in a character set that the site does not read. Send it as UTF-8."
        return refusal_response(request, Invalid(why))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, database.FAULTS):
            logger.warning("The database failed a request: %s", error)
            uptime.report(error)
            error = Unavailable()
        return refusal_response(request, error) if isinstance(error, Refusal) else None
