"""What the host of a room may do."""

from games import play
from games.models import Seat
from games.players.models import Player
from games.players.notices import notify
from games.players.refusals import Conflict, Forbidden, Invalid
from rooms import locking
from rooms.models import Member, Room


def remove(room_id: int, host: Player, public_id: str) -> None:
    """Put someone out for good, at any time before the room's first move."""
    with locking.holding(room_id) as room:
        _require_host(room, host)
        members = room.members.filter(removed=False).exclude(player=host).select_related("player")
        member = next((each for each in members if each.player.public_id == public_id), None)
        if member is None:
            raise Invalid("That person is not in this room.")
        if not can_remove(room):
            raise Conflict("The game has started, so nobody can be removed.")
        if Seat.objects.filter(game_id=room.game_id, player_id=member.player_id).exists():
            play.stand(room.game_id, member.player_id)
        Member.objects.filter(pk=member.pk).update(removed=True)
        notify(member.player_id, f"The host removed you from room {room.code}", style="warning")
        locking.save(room)


def can_remove(room: Room) -> bool:
    game = room.game
    return not (game.ply or game.is_over or game.rematch_of_id)


def allow_spectators(room_id: int, host: Player, allowed: bool) -> None:
    with locking.holding(room_id) as room:
        _require_host(room, host)
        room.spectators_allowed = allowed
        locking.save(room)


def _require_host(room: Room, player: Player) -> None:
    if room.host_id != player.pk:
        raise Forbidden("Only the host can do that.")
    locking.require_open(room)
