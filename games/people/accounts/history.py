"""Whether a guest has anything worth keeping.

Every row of every app that points at a player counts, unless its app says otherwise, so that a
new table can never be pruned by oversight.
"""

from django.db.models import Exists, ForeignObjectRel, Model, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Seat, Status
from games.players.models import Notice, Player

NEVER_PLAYED = Q(game__status=Status.OVER, game__started_at=None)
"""The seat of someone who waited for an opponent who never came."""

_disregarded: dict[type[Model], Q | None] = {Notice: None, Seat: NEVER_PLAYED}


def disregard(model: type[Model], rows: Q | None = None) -> None:
    """Say that these rows, or all of a model's, are no reason to keep a guest."""
    _disregarded[model] = rows


def empty_guests() -> QuerySet[Player]:
    now = timezone.now()
    guests = Player.objects.filter(kind=Player.Kind.GUEST)
    guests = guests.exclude(muted_until__gt=now).exclude(banned_until__gt=now)
    for relation in Player._meta.get_fields(include_hidden=True):
        if not isinstance(relation, ForeignObjectRel) or relation.many_to_many:
            continue
        model = relation.field.model
        rows = model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
        if model not in _disregarded:
            guests = guests.filter(~Exists(rows))
        elif worthless := _disregarded[model]:
            guests = guests.filter(~Exists(rows.exclude(worthless)))
    return guests


def is_empty(guest: Player) -> bool:
    return empty_guests().filter(pk=guest.pk).exists()
