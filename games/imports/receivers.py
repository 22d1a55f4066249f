from collections import defaultdict
from typing import Any

from django.dispatch import receiver

from games.imports.models import Entry, Import, discard
from games.players.models import Player
from games.players.signals import data_requested, player_deleted, players_merged


@receiver(players_merged)
def move_imports(guest: Player, member: Player, **_: Any) -> None:
    """All of them, even past the quota, which then refuses only new ones."""
    Import.objects.filter(player=guest).update(player=member)


@receiver(player_deleted)
def discard_imports(player: Player, **_: Any) -> None:
    discard(Import.objects.filter(player=player))


@receiver(data_requested)
def list_imports(player: Player, **_: Any) -> dict[str, Any]:
    """Games are listed by id, since an import may hold ten thousand. Each has its own PDN."""
    games: defaultdict[int, list[str]] = defaultdict(list)
    entries = Entry.objects.filter(source__player=player).exclude(game=None).order_by("number")
    for source_id, game_id in entries.values_list("source", "game__public_id"):
        games[source_id].append(game_id)
    return {
        "imports": [
            {
                "id": each.public_id,
                "name": each.name,
                "created_at": each.created_at,
                "games": games[each.pk],
            }
            for each in Import.objects.filter(player=player).order_by("pk")
        ]
    }
