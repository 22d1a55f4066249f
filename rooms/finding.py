"""From a typed code to a room, and whether its finder may come in."""

from django.http import HttpRequest

from games.players import limits
from games.players.refusals import Forbidden, NotFound, TooMany
from games.rules.errors import excerpt
from rooms import codes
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
    room = Room.objects.filter(code=code).first()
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


def require_welcome(room: Room, member: Member | None, *, could_sit: bool) -> None:
    """Keep out whom the host keeps out. `could_sit`: they have a seat, or one is free."""
    if member and member.removed:
        raise Forbidden("The host has removed you from this room.")
    is_host = member is not None and member.player_id == room.host_id
    if not (room.spectators_allowed or could_sit or is_host):
        raise Forbidden("The host has closed this room to spectators.")
