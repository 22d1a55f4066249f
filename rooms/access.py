"""Who may come into a room: finding it by its code, and what its host decides."""

from django.db.models import QuerySet
from django.http import HttpRequest

from games import play
from games.lib.prepared import Blank, prepared
from games.lib.refusals import Conflict, Forbidden, Invalid, NotFound, TooMany
from games.models import Seat
from games.players import limits
from games.players.models import Player
from games.rules.errors import excerpt
from rooms import broadcast, codes, game_alerts, locks, notices
from rooms.models import Member, Room


def find_room(typed: str, source: HttpRequest | str, player_id: int | None) -> Room:
    """The room with this code or link. `source` is the request or address that guesses count on."""
    code = codes.read_code(typed)
    if code is None:
        if not typed.strip():
            raise NotFound("Type the room's code, or paste its link.", field="code")
        raise NotFound(
            f"{excerpt(typed.strip())} is not a room code, "
            f"which has {codes.LENGTH} letters and digits.",
            field="code",
        )
    room = _room_with.first(code)
    if room is None:
        limits.WRONG_CODES.spend(source, player_id)
        raise NotFound(f"No room has the code {code}. Check it with your friend.", field="code")
    try:
        limits.WRONG_CODES.check(source, player_id)
    except TooMany:
        # Past the limit a right guess must look like a wrong one, but nobody loses their own room.
        if not (player_id and Member.objects.filter(room=room, player_id=player_id).exists()):
            raise
    return room


@prepared
def _room_with(code: Blank) -> QuerySet[Room]:
    return Room.objects.filter(code=code)


def require_welcome(room: Room, member: Member | None, *, could_sit: bool) -> None:
    """Keep out whom the host keeps out. `could_sit`: they have a seat, or one is free."""
    if member and member.removed:
        raise Forbidden("The host has removed you from this room.")
    is_host = member is not None and member.player_id == room.host_id
    if not (room.spectators_allowed or could_sit or is_host):
        raise Forbidden("The host has closed this room to spectators.")


def remove(room_id: int, host: Player, public_id: str) -> None:
    """Put someone out for good, at any time before the room's first move."""
    with locks.holding(room_id) as room:
        _require_host(room, host)
        members = room.members.filter(removed=False).exclude(player=host).select_related("player")
        member = next((each for each in members if each.player.public_id == public_id), None)
        if member is None:
            raise Invalid("That person is not in this room.")
        if member.player_id == room.kept_for_id:
            raise Conflict("You challenged that person. Withdraw the challenge instead.")
        if not can_remove(room):
            raise Conflict("The game has started, so nobody can be removed.")
        if Seat.objects.filter(game_id=room.game_id, player_id=member.player_id).exists():
            play.stand(room.game_id, member.player_id)
            game_alerts.seat_freed(room, member.player_id)
        Member.objects.filter(pk=member.pk).update(removed=True)
        notices.REMOVED.send(member.player_id, room=room.code)
        broadcast.waiting_changed(member.player_id)
        locks.save(room)


def can_remove(room: Room) -> bool:
    game = room.game
    return not (game.own_plies or game.under_way or game.is_over or game.rematch_of_id)


def allow_spectators(room_id: int, host: Player, allowed: bool) -> None:
    with locks.holding(room_id) as room:
        _require_host(room, host)
        room.spectators_allowed = allowed
        locks.save(room)


def _require_host(room: Room, player: Player) -> None:
    if room.host_id != player.pk:
        raise Forbidden("Only the host can do that.")
    locks.require_open(room)
