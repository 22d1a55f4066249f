"""Moving a guest's history into a member's profile, or another guest's."""

from games.lib import broadcast
from games.lib.refusals import Conflict
from games.models import Game, Status
from games.players import ownership
from games.players.models import Player
from games.players.names import FORMER_NAME
from games.players.signals import player_changed


def are_playing(one_id: int, other_id: int) -> bool:
    games = Game.objects.filter(seats__player=one_id).filter(seats__player=other_id)
    return games.exclude(status=Status.OVER).exists()


def merge(guest_id: int, member_id: int) -> bool:
    """All of it or none, and say whether it happened. A second call finds no guest left."""
    with ownership.holding(guest_id, member_id) as held:
        guest, member = held.get(guest_id), held.get(member_id)
        if not (guest and guest.is_guest and member and member != guest):
            return False
        if not (member.is_member or member.is_guest):
            return False
        if are_playing(guest_id, member_id):
            raise Conflict("merge-while-playing", guest=guest.name, member=member.name)
        for app in ownership.belongings():
            app.merge(guest, member)
        for sanction in ("muted_until", "banned_until"):
            ends = filter(None, (getattr(guest, sanction), getattr(member, sanction)))
            setattr(member, sanction, max(ends, default=None))
        member.created_at = min(guest.created_at, member.created_at)
        member.board_theme = member.board_theme or guest.board_theme
        member.save(update_fields=["muted_until", "banned_until", "created_at", "board_theme"])
        guest.kind, guest.name, guest.merged_into = Player.Kind.FORMER, FORMER_NAME, member
        guest.save(update_fields=["kind", "name", "merged_into"])
        player_changed.send(Player, player_id=member.pk)
        # The member's sockets too: one that was watching the guest's game now has a seat in it.
        for player_id in held:
            broadcast.signed_out(player_id)
    return True
