"""Events on other apps' pages: at home and on a profile."""

from typing import Any

from django import template
from django.db.models import OuterRef, Subquery

from games.players.models import Player
from games.rules.clocks import HOUR_MS, in_words
from rooms.events.models import Entrant, Event

register = template.Library()

MOST_LISTED = 30


@register.simple_tag
def open_events(player: Player) -> list[Event]:
    """Those that they run, or have entered and not left."""
    entered = player.entries.exclude(state__in=[Entrant.State.LEFT, Entrant.State.REMOVED])
    keys = entered.values("event").union(player.organised_events.values("pk"))
    return list(Event.objects.filter(pk__in=keys, ending="").order_by("-pk")[:MOST_LISTED])


@register.simple_tag
def past_events(player: Player, own: bool) -> list[Event]:
    """Those that they played in, each with their `place`; for their own eyes, those they ran too.

    An event that is not over is left out, since its address would let anybody in.
    """
    placed = player.entries.filter(seed__isnull=False)
    keys: Any = placed.values("event")
    if own:
        keys = keys.union(player.organised_events.filter(round__gt=0).values("pk"))
    events = Event.objects.filter(pk__in=keys).exclude(ending__in=["", Event.Ending.MODERATOR])
    place = Subquery(placed.filter(event=OuterRef("pk")).values("place"))
    return list(events.annotate(place=place).order_by("-finished_at"))


@register.filter
def duration(seconds: int) -> str:
    if seconds * 1000 >= HOUR_MS or (seconds and seconds % 60 == 0):
        return in_words(seconds * 1000)
    return f"{seconds} second{'' if seconds == 1 else 's'}"
