"""The lock for rows that are one player's alone."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.lib.refusals import Conflict
from games.players.models import Player


@contextmanager
def holding(player: Player) -> Iterator[None]:
    """A transaction in which no other tab, merge or deletion touches the player's rows."""
    with transaction.atomic():
        row = Player.objects.filter(pk=player.pk).exclude(kind=Player.Kind.FORMER)
        if not row.select_for_update(no_key=True).values_list("pk"):
            raise Conflict("profile-gone")
        yield
