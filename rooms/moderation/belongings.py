from typing import Any

from django.db.models import F

from games.players.models import Player
from games.players.ownership import Belongings
from rooms.moderation import sanctions
from rooms.moderation.models import Report, Sanction


class ReportsAndSanctions(Belongings):
    moved = (Sanction.player,)
    by_hand = (Report.accused, Report.reporter)
    """Reports stay, or deleting a profile would be a way to destroy the evidence."""

    def merge(self, guest: Player, member: Player) -> None:
        """The merge itself gives the member the later end of each kind of sanction."""
        super().merge(guest, member)
        guest.reports.update(accused=member)
        guest.reports_made.update(reporter=member)
        if guest.is_banned or member.is_banned:
            sanctions.end_games(guest)
            sanctions.end_games(member)
        sanctions.extend_to_bots(member)

    def delete(self, player: Player) -> None:
        """A bot's owner answers for it, and cannot give the next a name that was taken away."""
        if player.owner_id:
            player.reports.update(accused=player.owner_id)
            player.sanctions.filter(kind=Sanction.Kind.NAME).update(player=player.owner_id)
        super().delete(player)

    def export(self, player: Player) -> dict[str, Any]:
        """Reports about them are left out, since each would give its reporter away."""
        given, made = player.sanctions.order_by("pk"), player.reports_made.order_by("pk")
        return {
            "sanctions": list(given.values("kind", "reason", "created_at", "until", "undone_at")),
            "reports": list(
                made.values("reason", "details", "created_at", about=F("accused_name"))
            ),
        }
