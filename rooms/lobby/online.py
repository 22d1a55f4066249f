"""How many people are here: those with a socket open, or who have just made a request.

A player counts once, however many tabs and devices they have. Someone who has given no name counts
once for their browser, and only by a socket, which no crawler or link preview opens. A bot account
is online while its event stream is open, and is never counted among the people.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import QuerySet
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
_streams: list[int] = []


def middleware(respond: Responder) -> Responder:
    def note_visitor(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        if player := known_visitor(request):
            _asked_at[player.pk] = time.monotonic()
        return response

    return note_visitor


@contextmanager
def attending(bot_id: int) -> Iterator[None]:
    """Keep a bot account online. It makes no query, so the event loop may call it."""
    _streams.append(bot_id)
    try:
        yield
    finally:
        _streams.remove(bot_id)


def here() -> Visitors:
    """This process's own, as pairs of a browser and a player's id."""
    since = time.monotonic() - REQUEST_COUNTS_SECONDS
    # Copies, since other threads change them all.
    visitors = {(0, bot_id) for bot_id in _streams.copy()}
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
    now, visitors = timezone.now(), _everywhere()
    named = {browser for browser, player_id in visitors if player_id}
    nameless = {browser for browser, _ in visitors if browser} - named
    return set(_people([player_id for _, player_id in visitors], now)), len(nameless)


def bots() -> QuerySet[Player]:
    """The bot accounts that are online."""
    ids = [player_id for _, player_id in _everywhere()]
    found = Player.objects.filter(pk__in=ids, kind=Player.Kind.PROGRAM, token__isnull=False)
    return found.exclude(banned_until__gt=timezone.now())


def _everywhere() -> Visitors:
    visitors = here()
    for elsewhere in _elsewhere(timezone.now() - DEAD_AFTER):
        visitors.update((browser, player_id) for browser, player_id in elsewhere)
    return visitors


@prepared
def _elsewhere(since: Blank) -> Iterable[list[list[int]]]:
    others = Attendance.objects.filter(seen_at__gt=since).exclude(process=PROCESS_ID)
    return others.values_list("visitors", flat=True)


@prepared
def _people(ids: Blank, now: Blank) -> Iterable[int]:
    kinds = [Player.Kind.GUEST, Player.Kind.MEMBER]
    players = Player.objects.filter(pk__in=each_of(ids), kind__in=kinds)
    return players.exclude(banned_until__gt=now).values_list("pk", flat=True)
