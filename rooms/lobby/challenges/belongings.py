from typing import Any

from django.db.models import F, Q

from games.players.models import Player
from games.players.ownership import Belongings
from rooms import notices
from rooms.display import inbox
from rooms.lobby.challenges import invitations
from rooms.lobby.challenges.models import KnownOnly
from rooms.models import Room
from rooms.play import game_alerts


class Challenges(Belongings):
    by_hand = (KnownOnly.player,)
    worthless = {KnownOnly: None}

    def merge(self, guest: Player, member: Player) -> None:
        for room in inbox.unanswered().filter(host__in=[guest, member], kept_for=member):
            invitations.end(room, Room.Closure.WITHDRAWN)
            game_alerts.forget_challenge(room, guest.pk)
        if KnownOnly.objects.filter(player=guest).delete()[0]:
            KnownOnly.objects.get_or_create(player=member)

    def delete(self, player: Player) -> None:
        for room in inbox.unanswered().filter(kept_for=player):
            invitations.end(room, Room.Closure.DECLINED)
            if room.host_id:
                notices.CHALLENGED_LEFT.send(room.host_id, link="/")
        KnownOnly.objects.filter(player=player).delete()

    def export(self, player: Player) -> dict[str, Any]:
        rooms = inbox.unanswered().filter(Q(host=player) | Q(kept_for=player)).order_by("pk")
        return {
            "challenges": list(
                rooms.values("code", "created_at", by=F("host__name"), to=F("kept_for__name"))
            ),
            "challenges_from_strangers": not KnownOnly.objects.filter(player=player).exists(),
        }
