from collections import defaultdict
from typing import Any

from games.imports.models import Entry, Import, discard
from games.players.models import Player
from games.players.ownership import Belongings


class Imports(Belongings):
    moved = (Import.player,)
    """All of them, even past the quota, which then refuses only new ones."""

    def delete(self, player: Player) -> None:
        discard(Import.objects.filter(player=player))

    def export(self, player: Player) -> dict[str, Any]:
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
