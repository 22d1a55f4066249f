"""What events do when a game ends, and when a player is changed, merged or deleted."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from games.models import Game
from games.people.accounts import history
from games.players.identity import visitor
from games.players.models import Player
from games.players.signals import data_requested, player_changed, player_deleted, players_merged
from games.records import record
from games.signals import game_finished
from rooms.events import changes, entries
from rooms.events.access import event_with
from rooms.events.models import Entrant, Event, Pairing
from rooms.events.occasions import names_in, occasion_of
from rooms.events.sheet import Sheet
from rooms.events.views.entrants import enter
from rooms.signals import code_entered, occasion_requested, rooms_locking
from rooms.snapshot import Occasion

State = Entrant.State

# An event that ended before it began is no reason to keep its organiser.
history.disregard(Event, Q(round=0) & ~Q(ending=""))
record.name_players_by(names_in)


@receiver(code_entered)
def enter_by_code(request: HttpRequest, typed: str, **_: Any) -> HttpResponse | None:
    known = visitor(request)
    event = event_with(typed, request, known.pk if known else None)
    return enter(request, event) if event else None


@receiver(occasion_requested)
def describe_the_event(room_id: int, **_: Any) -> Occasion | None:
    return occasion_of(room_id)


@receiver(game_finished)
def count_the_result(game: Game, **_: Any) -> None:
    if game.binding:
        changes.remind(Pairing.objects.filter(game=game).values_list("event", flat=True))


@receiver(player_changed)
def show_player_again(player_id: int, **_: Any) -> None:
    entered = Entrant.objects.filter(player_id=player_id, event__ending="")
    organised = Event.objects.filter(organiser=player_id, ending="").values_list("pk", flat=True)
    changes.remind({*entered.values_list("event", flat=True), *organised})


@receiver(rooms_locking)
def lock_events(player_ids: Sequence[int], **_: Any) -> None:
    entered = Entrant.objects.filter(player_id__in=player_ids).values("event")
    organised = Event.objects.filter(organiser__in=player_ids).values("pk")
    events = Event.objects.filter(pk__in=entered.union(organised)).order_by("pk")
    list(events.select_for_update(no_key=True).values_list("pk"))


@receiver(players_merged)
def move_entries(guest: Player, member: Player, **_: Any) -> None:
    changes.outdate(guest)
    organised = guest.organised_events.filter(ending="")
    changes.remind(organised.values_list("pk", flat=True))
    guest.organised_events.update(organiser=member)
    own = {entrant.event_id: entrant for entrant in member.entries.all()}
    guest.entries.exclude(event__in=own).update(player=member)
    for twin in guest.entries.all():
        _keep_one(own[twin.event_id], twin, guest.name)


@receiver(player_deleted)
def leave_events(player: Player, **_: Any) -> None:
    """Results stay, nameless, since the others' tie-breaks rest on them."""
    changes.outdate(player)
    entries.lines_of(player).update(name="", played_as="")
    for entrant in player.entries.filter(Q(event__ending="") | Q(seed=None)):
        entries.withdraw(entrant)
    # One that has begun goes on by itself.
    running = player.organised_events.filter(ending="")
    changes.remind(running.values_list("pk", flat=True))
    running.filter(round=0).update(ending=Event.Ending.ORGANISER, finished_at=F("changed_at"))
    player.organised_events.update(organiser=None)


@receiver(data_requested)
def list_events(player: Player, **_: Any) -> dict[str, Any]:
    entered = player.entries.order_by("pk").values(
        "name", "played_as", "state", "place", code=F("event__code"), title=F("event__title")
    )
    organised = player.organised_events.order_by("pk").values("code", "title", "created_at")
    return {"events_entered": list(entered), "events_organised": list(organised)}


def _keep_one(own: Entrant, twin: Entrant, twin_name: str) -> None:
    """Both entered one event. Each line's results stand, but only one of them plays on.

    That one is the member's. The other stays with the guest's old ID, which leads to the member.
    """
    member, guest = own.player, twin.player
    removed = State.REMOVED in (own.state, twin.state)
    event = own.event
    places = {line.player: line.place for line in Sheet(event).standings}

    def prospects(line: Entrant) -> tuple[int, ...]:
        progress = -places.get(line.pk, 0) if event.is_knockout else 0
        return bool(line.seed), entries.games_going(line).exists(), line.state == State.IN, progress

    if twin.seed and prospects(twin) > prospects(own):
        own, twin, twin_name = twin, own, member.name
        Entrant.objects.filter(pk=own.pk).update(player=member)
        Entrant.objects.filter(pk=twin.pk).update(player=guest)
    if removed:
        Entrant.objects.filter(pk=own.pk).update(state=State.REMOVED)
    Entrant.objects.filter(pk=twin.pk, played_as="").update(played_as=twin_name)
    entries.withdraw(twin)
