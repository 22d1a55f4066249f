"""Events, to find and to read. `rooms.moderation` adds what can be done to them."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.players.admin.lists import Choice, ReadOnlyAdmin, link_to, tag
from games.players.admin.search import players_called
from rooms.admin import rooms_called
from rooms.events.codes import read_code
from rooms.events.models import Entrant, Event, Pairing


class EventState(Choice):
    title, parameter_name = "state", "state"

    def options(self) -> dict[str, tuple[str, Q]]:
        return {
            "waiting": ("Waiting", Q(ending="", round=0)),
            "playing": ("Playing", Q(ending="", round__gt=0)),
            "over": ("Over", ~Q(ending="")),
            "moderator": ("Closed by a moderator", Q(ending=Event.Ending.MODERATOR)),
        }


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    list_display = ["code", "title", "run_by", "state", "format", "created_at"]
    list_filter = [EventState]
    search_help_text = "An event's code, link or name, one of its rooms, or a player's name."
    fields = ["code", "title", "organiser", "state", "format", "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return super().get_queryset(request).select_related("organiser")

    def search(self, term: str) -> Q:
        people = players_called(term)
        own = Q(code=read_code(term) or "") | Q(title__icontains=term) | Q(organiser__in=people)
        entered = Entrant.objects.filter(Q(player__in=people) | Q(name__icontains=term))
        played = Pairing.objects.filter(room__in=rooms_called(term))
        return own | Q(pk__in=entered.values("event").union(played.values("event")))

    def run_by(self, event: Event) -> str:
        return link_to(event.organiser) if event.organiser else "Nobody"

    def state(self, event: Event) -> str:
        if event.ending == Event.Ending.MODERATOR:
            return tag("Closed by a moderator", "bad")
        return tag(event.status.label, "good" if event.status == "playing" else "plain")
