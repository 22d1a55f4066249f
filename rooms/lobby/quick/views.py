import math
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.bots.roster import face_url
from games.bots.strength import level_for
from games.forms import one_choice
from games.lib.refusals import Refusal
from games.players import limits
from games.players.identity import named_player, require_not_banned, visitor
from games.players.models import Player
from games.players.presses import REPEATS_WITHIN
from rooms.lobby.quick import queue
from rooms.lobby.quick.pools import Pool, read_pool
from rooms.models import Room
from rooms.pages.views import refuse_at_home

POLL_COUNTS_FOR = timedelta(seconds=2.5)
"""The page's script asks twice a second, so its silence means more than a reloading page's."""
RELOAD_SECONDS = 3


@never_cache
@require_http_methods(["GET", "POST"])
def quick(request: HttpRequest) -> HttpResponse:
    return _join(request) if request.method == "POST" else _waiting_page(request)


@require_POST
def poll(request: HttpRequest) -> HttpResponse:
    """Tell the page's script where to go, or else how long it is until a bot sits down."""
    player = visitor(request)
    if player is None or player.is_banned:
        return JsonResponse({"go": resolve_url("quick")})
    place = queue.visit(player, present_for=POLL_COUNTS_FOR)
    if isinstance(place, queue.Waiting):
        return JsonResponse({"seconds_to_bot": place.seconds_to_bot})
    return JsonResponse({"go": resolve_url(place or "home")})


@require_POST
def bot_now(request: HttpRequest) -> HttpResponse:
    player = _welcome_visitor(request)
    place = queue.visit(player, bot_now=True) if player else None
    return redirect(place if isinstance(place, Room) else "home")


@require_POST
def keep_waiting(request: HttpRequest) -> HttpResponse:
    if player := visitor(request):
        queue.wait_for_a_person(player)
    return redirect("quick")


@require_POST
def away(request: HttpRequest) -> HttpResponse:
    if player := visitor(request):
        queue.step_away(player)
    return HttpResponse(status=204)


@require_POST
def cancel(request: HttpRequest) -> HttpResponse:
    """Someone who was seated a moment too soon is taken to the game, where an opponent waits."""
    if player := visitor(request):
        was_waiting, room = queue.cancel(player), queue.room_in_play(player)
        if room and not (was_waiting and queue.can_be_left(room.game)):
            return redirect(room)
    return redirect("home")


def _join(request: HttpRequest) -> HttpResponse:
    try:
        pool = read_pool(one_choice(request.POST.dict()))
        player = named_player(request)
        room = queue.room_in_play(player)
        if room is None or _may_leave(request, room, pool):
            limits.ROOMS.spend(request, player.pk)
            queue.join(player, pool)
        elif room.game.ply or not _is_just_made(room, pool):
            messages.info(request, "You are still in this game. Finish it, then press Play again.")
    except Refusal as refusal:
        return refuse_at_home(request, refusal)
    return redirect("quick")


def _may_leave(request: HttpRequest, room: Room, pool: Pool) -> bool:
    """A bot's game can be left for a new one, and so can a game over days.

    A script that asks for the same bot's game again is only retrying.
    """
    game = room.game
    if game.is_slow:
        return bool(game.ply) or not _is_just_made(room, pool)
    is_retry = "press" not in request.POST and pool == Pool(game.rules, game.time_control)
    return bool(game.bot_side) and not is_retry


def _is_just_made(room: Room, pool: Pool) -> bool:
    """Whether this is the game that the first tap of a double tap was given."""
    is_new = room.created_at > timezone.now() - REPEATS_WITHIN
    return is_new and pool == Pool(room.game.rules, room.game.time_control)


def _waiting_page(request: HttpRequest) -> HttpResponse:
    player = _welcome_visitor(request)
    if player is None:
        return redirect("home")
    place = queue.visit(player)
    if not isinstance(place, queue.Waiting):
        return redirect(place or "home")
    bot = level_for(player, place.pool.rules.board)
    context = {
        "waiting": place,
        "whole_wait": settings.QUICK_MATCH_WAIT,
        "bot": bot,
        "face": face_url(bot.number),
        "reload_seconds": min(RELOAD_SECONDS, math.ceil(place.seconds_to_bot or RELOAD_SECONDS)),
    }
    return render(request, "quick/waiting.html", context)


def _welcome_visitor(request: HttpRequest) -> Player | None:
    if player := visitor(request):
        require_not_banned(player)
    return player
