"""How many people are here: those with a socket open, or who have just made a request.

A player counts once, however many tabs and devices they have. Someone who has given no name counts
once for their browser, and only by a socket, which no crawler or link preview opens.
"""

import time
from collections.abc import Callable, Iterable
from datetime import timedelta

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from games.lib.prepared import Blank, each_of, prepared
from games.players.identity import known_visitor
from games.players.models import Player
from rooms.lobby.models import Attendance
from rooms.sockets.base import SiteConsumer
from rooms.sockets.pulse import PROCESS_ID

REQUEST_COUNTS_SECONDS = 12
"""A page that can have no socket asks every 10 s."""
RENEWED_AFTER_SECONDS = 4
DEAD_AFTER = timedelta(seconds=10)

Responder = Callable[[HttpRequest], HttpResponseBase]
Visitors = set[tuple[int, int]]

_asked_at: dict[int, float] = {}


def middleware(respond: Responder) -> Responder:
    def note_visitor(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        if player := known_visitor(request):
            _asked_at[player.pk] = time.monotonic()
        return response

    return note_visitor


def here() -> Visitors:
    """This process's own, as pairs of a browser and a player's id."""
    since, visitors = time.monotonic() - REQUEST_COUNTS_SECONDS, set()
    # Copies, since other threads change both.
    for player_id, at in _asked_at.copy().items():
        if at > since:
            visitors.add((0, player_id))
        else:
            _asked_at.pop(player_id, None)
    return visitors | {(each.browser, each.player_id or 0) for each in SiteConsumer.everyone.copy()}


def record(visitors: Visitors) -> None:
    """Tell the other processes."""
    now = timezone.now()
    Attendance.objects.bulk_create(
        [Attendance(process=PROCESS_ID, visitors=list(visitors), seen_at=now)],
        update_conflicts=True,
        unique_fields=["process"],
        update_fields=["visitors", "seen_at"],
    )


def forget_dead_processes() -> None:
    Attendance.objects.filter(seen_at__lt=timezone.now() - DEAD_AFTER).delete()


def people() -> tuple[set[int], int]:
    """The players who are online, and the number of those who have given no name."""
    now, visitors = timezone.now(), here()
    for elsewhere in _elsewhere(now - DEAD_AFTER):
        visitors.update((browser, player_id) for browser, player_id in elsewhere)
    named = {browser for browser, player_id in visitors if player_id}
    nameless = {browser for browser, _ in visitors if browser} - named
    return set(_people([player_id for _, player_id in visitors], now)), len(nameless)


@prepared
def _elsewhere(since: Blank) -> Iterable[list[list[int]]]:
    others = Attendance.objects.filter(seen_at__gt=since).exclude(process=PROCESS_ID)
    return others.values_list("visitors", flat=True)


@prepared
def _people(ids: Blank, now: Blank) -> Iterable[int]:
    kinds = [Player.Kind.GUEST, Player.Kind.MEMBER]
    players = Player.objects.filter(pk__in=each_of(ids), kind__in=kinds)
    return players.exclude(banned_until__gt=now).values_list("pk", flat=True)
