"""Finding an event by its code, and who may run it."""

from django.http import HttpRequest

from games.lib.refusals import Forbidden, NotFound, TooMany
from games.players import limits
from games.players.models import Player
from rooms.events import codes
from rooms.events.models import Event


def event_with(typed: str, source: HttpRequest | str, player_id: int | None) -> Event | None:
    """The event with this code or link. The caller counts a wrong guess."""
    code = codes.read_code(typed)
    event = Event.objects.filter(code=code).first() if code else None
    if event is None:
        return None
    try:
        limits.WRONG_CODES.check(source, player_id)
    except TooMany:
        # As with rooms: past the limit a right guess looks like a wrong one, except to its people.
        entered = event.entrants.filter(player_id=player_id or 0)
        if not (player_id and (player_id == event.organiser_id or entered.exists())):
            raise
    return event


def find_event(typed: str, source: HttpRequest | str, player_id: int | None) -> Event:
    if event := event_with(typed, source, player_id):
        return event
    limits.WRONG_CODES.spend(source, player_id)
    raise NotFound("event-unknown")


def require_organiser(event: Event, player: Player | None) -> None:
    if player is None or event.organiser_id != player.pk:
        raise Forbidden("event-not-organiser")
