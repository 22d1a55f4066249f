"""The watch page: live quick-match games and public rooms. Every other room is unlisted."""

from datetime import timedelta

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lib.prepared import Blank
from games.lib.responses import wants_partial
from games.models import Game, Result, Seat, Status
from games.play.live import IDLE_LIMIT
from games.players.blocks import blocked_with
from games.players.identity import visitor
from games.players.models import Player
from rooms.models import Room

MOST = 24
STALE_AFTER = timedelta(hours=1)


@require_safe
@never_cache
def watch(request: HttpRequest) -> HttpResponse:
    context = {"rooms": listed_rooms(visitor(request))}
    if wants_partial(request):
        return render(request, "watch/rooms.html", context)
    return render(request, "watch/watch.html", context)


def listed_rooms(viewer: Player | None) -> list[Room]:
    """Games in play; then public rooms that are between games."""
    rooms = _open_to_spectators()
    if viewer and (avoided := blocked_with(viewer.pk)):
        rooms = rooms.exclude(game__seats__player__in=avoided).exclude(host__in=avoided)
    since = timezone.now() - STALE_AFTER
    resting = rooms.filter(public=True, kept_for=None, expires_at__gt=since + IDLE_LIMIT).exclude(
        Q(game__status=Status.PLAYING) | Q(game__result=Result.ABORTED)
    )
    listed = [*_in_play(rooms, since)[:MOST], *resting.order_by("-expires_at")[: MOST // 2]]
    seats = Seat.objects.select_related("player").order_by("side")
    prefetch_related_objects(listed, Prefetch("game__seats", seats))
    return listed


def games_to_watch(since: Blank) -> QuerySet[Room]:
    """The rooms of listed games with a move since then, the most watched first."""
    return _in_play(_open_to_spectators(), since)


def _open_to_spectators() -> QuerySet[Room]:
    return Room.objects.filter(closure="", spectators_allowed=True).select_related("game")


def _in_play(rooms: QuerySet[Room], since: Blank) -> QuerySet[Room]:
    # Only games in play have a deadline, and only open rooms an expiry: each has a partial index.
    matched = Game.objects.filter(listed=True, deadline_at__isnull=False, turn_started_at__gt=since)
    public = Room.objects.filter(public=True, closure="")
    return rooms.filter(
        game__in=matched.values("pk").union(public.values("game_id")),
        game__deadline_at__isnull=False,
        game__turn_started_at__gt=since,
    ).order_by("-spectators", "-game_id")
