from collections.abc import Sequence
from typing import Any

from django.db.models import F, Q, QuerySet

from games.players.models import Player
from games.players.ownership import Belongings
from rooms.events import changes
from rooms.events.models import Entrant, Event
from rooms.events.play import entries
from rooms.events.sheet import Sheet

State = Entrant.State


class Events(Belongings):
    by_hand = (Event.organiser, Entrant.player)
    # An event that ended before it began is no reason to keep its organiser.
    worthless = {Event: Q(round=0) & ~Q(ending="")}

    def to_lock(self, player_ids: Sequence[int]) -> QuerySet[Event]:
        entered = Entrant.objects.filter(player_id__in=player_ids).values("event")
        organised = Event.objects.filter(organiser__in=player_ids).values("pk")
        return Event.objects.filter(pk__in=entered.union(organised))

    def merge(self, guest: Player, member: Player) -> None:
        changes.outdate(guest)
        organised = guest.organised_events.filter(ending="")
        changes.remind(organised.values_list("pk", flat=True))
        guest.organised_events.update(organiser=member)
        own = {entrant.event_id: entrant for entrant in member.entries.all()}
        guest.entries.exclude(event__in=own).update(player=member)
        for twin in guest.entries.all():
            _keep_one(own[twin.event_id], twin, guest.name)

    def delete(self, player: Player) -> None:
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

    def export(self, player: Player) -> dict[str, Any]:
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
