import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.players.refusals import Refusal, Unavailable, refusal_response

logger = logging.getLogger(__name__)


class RefusalMiddleware(MiddlewareMixin):
    """Answer a `Refusal` from any view, and a database that is away, in words."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.warning("The database did not answer: %s", error)
            error = Unavailable()
        return refusal_response(request, error) if isinstance(error, Refusal) else None
