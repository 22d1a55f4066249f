"""The one list of what a player owns: `PLAYER_BELONGINGS`, in the settings, names each app's."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, Model, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from games.lib.refusals import Conflict
from games.players.models import Player


class Belongings:
    """An app's rows about a player. Each of its keys to `Player` is in one of the three lists."""

    moved: Sequence[Any] = ()
    """Keys whose rows go to the member in a merge, and are deleted with a profile."""
    dropped: Sequence[Any] = ()
    """Keys whose rows are deleted in both cases."""
    by_hand: Sequence[Any] = ()
    """Keys that the app's own `merge` and `delete` look after."""
    worthless: Mapping[type[Model], Q | None] = {}
    """Rows, or with None all of a model's, that are no reason to keep a guest."""

    def to_lock(self, player_ids: Sequence[int]) -> QuerySet[Any] | None:
        """Rows to hold before the players' own."""
        return None

    def merge(self, guest: Player, member: Player) -> None:
        """After a link between devices, the `member` may be a guest too."""
        for key in self.moved:
            _rows(key, guest).update(**{key.field.name: member})
        for key in self.dropped:
            _rows(key, guest).delete()

    def delete(self, player: Player) -> None:
        """Forget what is theirs alone. Their own row stays, nameless, for opponents' games."""
        for key in (*self.moved, *self.dropped):
            _rows(key, player).only("pk").delete()

    def export(self, player: Player) -> dict[str, Any]:
        """Fit for JSON, in a number of queries that does not grow with their history."""
        raise NotImplementedError


@cache
def belongings() -> list[Belongings]:
    return [import_string(path)() for path in settings.PLAYER_BELONGINGS]


def keys_to_players() -> list[Any]:
    fields = Player._meta.get_fields(include_hidden=True)
    return [each.field for each in fields if isinstance(each, ForeignObjectRel)]


@contextmanager
def holding(*player_ids: int) -> Iterator[dict[int, Player]]:
    """A transaction in which no move, rematch or settlement can see a change half made.

    Their bots are held with them, since a ban or a deletion reaches those too.
    """
    with transaction.atomic():
        bots = Player.objects.filter(owner__in=player_ids).values_list("pk", flat=True)
        ids = [*player_ids, *bots]
        for app in reversed(belongings()):
            if (rows := app.to_lock(ids)) is not None:
                list(rows.order_by("pk").select_for_update(no_key=True).values_list("pk"))
        players = Player.objects.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True)
        yield {player.pk: player for player in players if player.pk in player_ids}


@contextmanager
def holding_one(player: Player) -> Iterator[None]:
    """A transaction in which no other tab, merge or deletion touches the player's rows."""
    with transaction.atomic():
        row = Player.objects.filter(pk=player.pk).exclude(kind=Player.Kind.FORMER)
        if not row.select_for_update(no_key=True).values_list("pk"):
            raise Conflict("profile-gone")
        yield


def empty_guests() -> QuerySet[Player]:
    """Any row counts unless it is called `worthless`, so none is pruned by oversight."""
    now = timezone.now()
    guests = Player.objects.filter(kind=Player.Kind.GUEST)
    guests = guests.exclude(muted_until__gt=now).exclude(banned_until__gt=now)
    worthless = {model: rows for app in belongings() for model, rows in app.worthless.items()}
    for key in keys_to_players():
        rows = key.model._base_manager.filter(**{key.name: OuterRef("pk")})
        if key.model not in worthless:
            guests = guests.filter(~Exists(rows))
        elif some := worthless[key.model]:
            guests = guests.filter(~Exists(rows.exclude(some)))
    return guests


def is_empty(guest: Player) -> bool:
    return empty_guests().filter(pk=guest.pk).exists()


def _rows(key: Any, player: Player) -> QuerySet[Any]:
    return key.field.model._base_manager.filter(**{key.field.name: player})
