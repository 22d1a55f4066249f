"""The watch page: live quick-match games and public rooms. Every other room is unlisted."""

from datetime import timedelta

from django.db.models import Prefetch, Q, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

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
    """Games in play, the most watched first; then public rooms that are between games."""
    since = timezone.now() - STALE_AFTER
    rooms = Room.objects.filter(closure="", spectators_allowed=True).select_related("game")
    if viewer and (avoided := blocked_with(viewer.pk)):
        rooms = rooms.exclude(game__seats__player__in=avoided).exclude(host__in=avoided)
    # Only games in play have a deadline, and only open rooms an expiry: each has a partial index.
    matched = Game.objects.filter(listed=True, deadline_at__isnull=False, turn_started_at__gt=since)
    public = Room.objects.filter(public=True, closure="")
    playing = rooms.filter(
        game__in=matched.values("pk").union(public.values("game_id")),
        game__deadline_at__isnull=False,
        game__turn_started_at__gt=since,
    )
    resting = rooms.filter(public=True, kept_for=None, expires_at__gt=since + IDLE_LIMIT).exclude(
        Q(game__status=Status.PLAYING) | Q(game__result=Result.ABORTED)
    )
    listed = [
        *playing.order_by("-spectators", "-game_id")[:MOST],
        *resting.order_by("-expires_at")[: MOST // 2],
    ]
    seats = Seat.objects.select_related("player").order_by("side")
    prefetch_related_objects(listed, Prefetch("game__seats", seats))
    return listed
