"""A bot account's token. Only its hash is kept."""

import hashlib
import secrets

from django.db.models import QuerySet
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from games.lib import broadcast
from games.lib.prepared import Blank, prepared
from games.people.programs.models import Token
from games.players.models import Player


@sensitive_variables()
def issue(bot: Player) -> str:
    """A new token, which replaces any other."""
    token = secrets.token_hex(20)
    fields = {"digest": digest_of(token), "created_at": timezone.now()}
    Token.objects.update_or_create(bot=bot, defaults=fields)
    broadcast.signed_out(bot.pk)
    return token


def revoke(bot: Player) -> None:
    Token.objects.filter(bot=bot).delete()
    broadcast.signed_out(bot.pk)


@sensitive_variables()
def bot_for(token: str) -> Player | None:
    """The bot that a token stands for, unless it or its owner is banned."""
    return _bot.first(digest_of(token), timezone.now())


@prepared
def _bot(digest: Blank, now: Blank) -> QuerySet[Player]:
    bots = Player.objects.filter(token__digest=digest, kind=Player.Kind.PROGRAM)
    return bots.exclude(banned_until__gt=now)


def digest_of(token: str) -> str:
    # A token holds 160 random bits, so a slow, salted hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
