"""Entering an event, sitting out, leaving and coming back."""

from contextlib import suppress

from django.db.models import Q, QuerySet

from games import play
from games.lib.refusals import Conflict, Forbidden
from games.models import Reason
from games.players.models import Player
from rooms.events import changes
from rooms.events.models import Entrant, Event, Pairing
from rooms.events.play import rounds
from rooms.events.sheet import Sheet
from rooms.play.seats import require_still_here

State = Entrant.State


def join(event_id: int, player: Player) -> None:
    """Enter, or come back. Locking the entries keeps out only newcomers."""
    with changes.holding(event_id) as event:
        changes.require_open(event)
        entrant = event.entrants.filter(player=player).first()
        if entrant is None:
            if why_not := Sheet(event).why_no_entry():
                raise why_not
            entrant = Entrant(event=event, player=player)
        _require_not_removed(entrant)
        if entrant.pk and entrant.state == State.IN:
            return
        entrant.state = State.IN
        entrant.save()
        require_still_here({player})
        changes.save(event)
        if event.round:
            # A round that starts by itself may have been waiting for a second player.
            changes.remind([event.pk])


def sit_out(event_id: int, player: Player) -> None:
    """Be left out from the next round on. A game in progress goes on."""
    with changes.holding(event_id) as event:
        entrant = _entry(event, player)
        if entrant is None or not event.round:
            raise Conflict("event-cannot-sit-out")
        entrant.state = State.SITTING_OUT
        entrant.save(update_fields=["state"])
        rounds.advance(event)


def leave(event_id: int, player: Player) -> None:
    """Resign any game in progress, and be paired no more. Results so far stand."""
    with changes.holding(event_id) as event:
        if entrant := _entry(event, player):
            for game_id in games_going(entrant).values_list("game", flat=True):
                with suppress(Conflict):
                    play.forfeit(game_id, player.pk, Reason.LEFT)
            withdraw(entrant)
            rounds.advance(event)


def withdraw(entrant: Entrant) -> None:
    """Someone who was never in the draw leaves no trace."""
    if not entrant.seed:
        entrant.delete()
    elif entrant.state != State.REMOVED:
        entrant.state = State.LEFT
        entrant.save(update_fields=["state"])


def replace_name(player: Player) -> None:
    """A moderator's new name for a held player replaces those that their events have kept."""
    changes.outdate(player)
    lines = lines_of(player)
    lines.exclude(player=player).update(name="", played_as=player.name)
    lines.exclude(played_as="").update(played_as=player.name)


def lines_of(player: Player) -> QuerySet[Entrant]:
    """With those that a merge has left under a guest's old ID."""
    return Entrant.objects.filter(Q(player=player) | Q(player__merged_into=player))


def games_going(entrant: Entrant) -> QuerySet[Pairing]:
    return Pairing.objects.filter(Q(first=entrant) | Q(second=entrant), result="")


def _entry(event: Event, player: Player) -> Entrant | None:
    changes.require_open(event)
    if entrant := event.entrants.filter(player=player).first():
        _require_not_removed(entrant)
    return entrant


def _require_not_removed(entrant: Entrant) -> None:
    if entrant.state == State.REMOVED:
        raise Forbidden("event-removed")
