"""Recovery codes, which stand in for an email address when a password is forgotten."""

import hashlib
import unicodedata
from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, get_random_string

from games.people.accounts.models import Account
from games.players.models import User

ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
GROUPS, GROUP_LENGTH = 5, 4


def issue_code(user: User) -> str:
    """A new code, which replaces any other. Only its hash is kept."""
    code = "-".join(get_random_string(GROUP_LENGTH, ALPHABET) for _ in range(GROUPS))
    Account.objects.filter(user=user).update(recovery_hash=_digest(code))
    return code


def has_code(user: User) -> bool:
    return Account.objects.filter(user=user).exclude(recovery_hash="").exists()


def spend_code(user: User, code: str) -> bool:
    """Of two who bring the same code at once, one is told yes."""
    account = Account.objects.filter(user=user, recovery_hash=_digest(code))
    return bool(account.update(recovery_hash=""))


class RecoveryCodeBackend(BaseBackend):
    """Checking a code through `authenticate` puts it under the same throttle as a password."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User | None:
        if "recovery_code" not in credentials:
            return None
        digest = _digest(credentials["recovery_code"])
        accounts = Account.objects.filter(user__username=credentials["username"])
        account = accounts.filter(user__is_active=True).select_related("user").first()
        if account and constant_time_compare(account.recovery_hash, digest):
            return account.user
        return None


def _digest(typed: str) -> str:
    # A code holds 98 random bits, so a slow, salted hash would add nothing.
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    return hashlib.sha256(code.encode()).hexdigest()
