"""Usernames: no two look alike, and any case logs in."""

import unicodedata

from django.db import connection

from games.lib.refusals import Invalid
from games.people.accounts.models import Account
from games.players.lookalikes import skeleton
from games.players.models import MAX_NAME_LENGTH, User
from games.players.names import clean_name


def folded(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().casefold()


def find_user(typed: str) -> User | None:
    users = User.objects.filter(account__skeleton=skeleton(typed))
    same = [user for user in users if folded(user.username) == folded(typed)]
    return min(same, key=lambda user: (user.username != typed, user.pk), default=None)


def clean_username(typed: str) -> str:
    """The username as it is stored, or `Invalid`."""
    username = unicodedata.normalize("NFKC", typed)
    if not all(unicodedata.category(char)[0] in "LMN" or char in "._-" for char in username):
        raise Invalid("username-characters", field="username")
    if len(skeleton(username)) < 2 or len(username) > MAX_NAME_LENGTH:
        raise Invalid("username-length", field="username", most=MAX_NAME_LENGTH)
    _require_free(username)
    return clean_name(username, field="username")


def hold_username(username: str) -> None:
    """Keep a free username from anyone else until the transaction ends."""
    with connection.cursor() as cursor:
        key = f"username {skeleton(username)}"
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [key])
    _require_free(username)


def _require_free(username: str) -> None:
    if Account.objects.filter(skeleton=skeleton(username)).exists():
        raise Invalid("username-taken", field="username")
