from typing import Any

from django.db.models import F

from games.people.accounts import profiles
from games.people.programs.models import Token
from games.players.models import Player
from games.players.ownership import Belongings


class Bots(Belongings):
    dropped = (Token.bot,)
    by_hand = (Player.owner,)

    def merge(self, guest: Player, member: Player) -> None:
        """Nothing moves: only a member has bots, and only a guest is merged."""

    def delete(self, player: Player) -> None:
        super().delete(player)
        for bot in player.bots.order_by("pk"):
            profiles.delete(bot.pk)
        Player.objects.filter(pk=player.pk).update(owner=None)

    def export(self, player: Player) -> dict[str, Any]:
        bots = player.bots.annotate(made=F("token__created_at")).order_by("pk")
        return {"bots": [profiles.export(bot) | {"token_made_at": bot.made} for bot in bots]}
