"""Reading what a moderator types or pastes into a search box."""

import re

from django.db.models import Q, QuerySet

from games.players.ids import PATTERN
from games.players.models import Player, User

_PUBLIC_ID = re.compile(rf"(?:.*\b[gp]/)?({PATTERN})\b")


def public_id_in(term: str) -> str:
    """A player's or a game's ID, by itself or in a link. Empty if there is none."""
    found = _PUBLIC_ID.match(term)
    return found[1] if found else ""


def players_called(term: str) -> QuerySet[Player]:
    """By part of a name or a username, or by an ID or link, which may be a merged guest's."""
    linked = Player.objects.filter(public_id=public_id_in(term))
    return Player.objects.filter(
        Q(name__icontains=term)
        | Q(user__in=User.objects.filter(username__icontains=term))
        | Q(public_id=public_id_in(term))
        | Q(pk__in=linked.values("merged_into"))
    )
