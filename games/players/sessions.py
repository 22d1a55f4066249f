"""The session cookie, under its own name and under Django's, which older browsers still hold.

Cookies take no notice of ports, so `sessionid` may be another site's. It is never set or deleted,
and it counts only while it names a session in this site's database.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.lib.prepared import Blank, prepared

OLD_COOKIE = "sessionid"
EARLIER_GUESTS_KEY = "earlier_guests"
_KEY = re.compile(r"[a-z0-9]{32}")


class SessionStore(db.SessionStore):
    """Its name is part of the salt that signs a session, so it must stay Django's."""

    def load(self) -> dict[str, Any]:
        if stored := _stored.first(self.session_key, timezone.now()):
            return self.decode(stored)
        self._session_key = None
        return {}

    def flush(self) -> None:
        """Logging in or out ends a session, but the device's other guests have no other way in."""
        earlier = self.get(EARLIER_GUESTS_KEY)
        super().flush()
        if earlier:
            self[EARLIER_GUESTS_KEY] = earlier

    def fork(self) -> "SessionStore":
        """Go on under a new key, and give the old session, which a copied cookie still names."""
        self.save()
        old = SessionStore(self.session_key)
        self.create()
        return old


@prepared
def _stored(key: Blank, now: Blank) -> Iterable[str]:
    sessions = Session.objects.filter(pk=key, expire_date__gt=now)
    return sessions.values_list("session_data", flat=True)


def session_key(cookies: Mapping[str, str]) -> str | None:
    return _key_in(cookies, settings.SESSION_COOKIE_NAME) or _key_in(cookies, OLD_COOKIE)


def end_old_login(request: HttpRequest) -> None:
    """After a claim the two cookies can name two sessions of one login, and a logout ends both."""
    session = SessionStore(_key_in(request.COOKIES, OLD_COOKIE))
    if session.session_key != request.session.session_key and auth.SESSION_KEY in session:
        del session[auth.SESSION_KEY]
        session.save()


def _key_in(cookies: Mapping[str, str], name: str) -> str | None:
    value = cookies.get(name, "")
    return value if _KEY.fullmatch(value) else None


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(session_key(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        # Reading a session that is not ours leaves it empty. Saving one sets the new cookie.
        came_by_old_name = not _key_in(request.COOKIES, settings.SESSION_COOKIE_NAME)
        if came_by_old_name and session.accessed and not session.is_empty():
            session.modified = True
        return super().process_response(request, response)
