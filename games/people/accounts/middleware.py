from functools import partial

from django.contrib.auth.middleware import AuthenticationMiddleware
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.players.identity import user_of


class LoginMiddleware(AuthenticationMiddleware):
    """Django's, except that a login which has lapsed leaves the browser's guest in the session."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(partial(user_of, request))  # type: ignore[assignment]
