"""The API's ordinary routes. Moves and streams are in `consumers`."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from games import play
from games.lib import database
from games.lib.refusals import Conflict, Forbidden, Invalid, NotFound, Refusal, Unavailable
from games.models import Status
from games.play import outages
from games.play.live import read
from games.players.identity import find_player, player_at
from games.players.limits import Limit, request_address
from games.players.models import Player
from games.templatetags.links import site_url
from rooms.api import chat, events, notices, shapes
from rooms.api.answers import OK, bearer_of, game_of, refused, token_in
from rooms.api.forms import room_form
from rooms.api.shapes import Json
from rooms.chat.messages import say
from rooms.display.snapshot import Snapshot
from rooms.lobby import online
from rooms.lobby.challenges import invitations
from rooms.models import Room
from rooms.notices import CHALLENGE_DECLINED

View = Callable[..., HttpResponse]
Answer = Callable[..., Json | list[Json] | None]

REQUESTS = Limit("api-too-many-requests", per_player="100 per 10 seconds")
MOST_IDS = 100


class WrongMethod(Refusal):
    status = HTTPStatus.METHOD_NOT_ALLOWED


def endpoint(*methods: str) -> Callable[[Answer], View]:
    """Make a view of a function of a request and its bot. No cookie counts, so CSRF cannot."""

    def make(answer: Answer) -> View:
        @csrf_exempt
        @never_cache
        @wraps(answer)
        def view(request: HttpRequest, **parts: Any) -> HttpResponse:
            try:
                bot = bearer_of(token_in(request.headers.get("Authorization", "")))
                REQUESTS.spend(request, bot.pk)
                if methods and request.method not in methods:
                    wrong = WrongMethod("api-wrong-method", methods=", ".join(methods))
                    wrong.headers["Allow"] = ", ".join(methods)
                    raise wrong
                told = answer(request, bot, **parts)
            except database.FAULTS as error:
                outages.report(error)
                return refused(Unavailable())
            except Refusal as refusal:
                return refused(refusal)
            return JsonResponse(OK if told is None else told, safe=False)

        return view

    return make


@endpoint()
def unknown(request: HttpRequest, bot: Player) -> None:
    raise NotFound("api-no-route")


# The account.


@endpoint("GET")
def account(request: HttpRequest, bot: Player) -> Json:
    return shapes.user(bot, bot) | {"url": site_url(request) + bot.get_absolute_url()}


@endpoint("POST")
def upgrade(request: HttpRequest, bot: Player) -> None:
    """It is a bot already."""


@endpoint("GET")
def playing(request: HttpRequest, bot: Player) -> Json:
    seats = bot.seats.filter(current=True, game__status=Status.PLAYING).order_by("game")
    return {"nowPlaying": [shapes.summary(read(seat.game_id), bot) for seat in seats]}


@endpoint("GET")
def status(request: HttpRequest, bot: Player) -> list[Json]:
    """Of bots only: whether a person is online is not a program's to know."""
    ids = [each for each in request.GET.get("ids", "").split(",")[:MOST_IDS] if each.isalnum()]
    found = Player.objects.filter(public_id__in=ids, kind=Player.Kind.PROGRAM).order_by("pk")
    here = set(online.bots())
    return [shapes.user(each, bot) | {"online": each in here} for each in found]


# Challenges.


@endpoint("POST")
def challenge(request: HttpRequest, bot: Player, whom: str) -> Json:
    other, form = _named(whom), room_form(_fields(request))
    room = invitations.challenge(bot, other, form, request_address(request))
    if room.kept_for_id == bot.pk and not invitations.cross(room, bot, form):
        raise Conflict("api-challenge-crossed", name=other.name)
    url = site_url(request) + room.get_absolute_url()
    return {"challenge": events.challenge_at(room.game_id, bot) | {"url": url}}


@endpoint("POST")
def accept(request: HttpRequest, bot: Player, public_id: str) -> None:
    invitations.accept(_challenge(bot, public_id).pk, bot)


@endpoint("POST")
def decline(request: HttpRequest, bot: Player, public_id: str) -> None:
    notice = notices.BY_REASON.get(request.POST.get("reason", ""), CHALLENGE_DECLINED)
    invitations.decline(_challenge(bot, public_id).pk, bot, notice)


@endpoint("POST")
def cancel(request: HttpRequest, bot: Player, public_id: str) -> None:
    invitations.withdraw(_challenge(bot, public_id).pk, bot)


# Games.


@endpoint("GET")
def game(request: HttpRequest, bot: Player, public_id: str) -> Json:
    return shapes.game_full(read(game_of(bot, public_id).pk), bot)


@endpoint("POST")
def resign(request: HttpRequest, bot: Player, public_id: str) -> None:
    play.resign(game_of(bot, public_id).pk, bot.pk)


@endpoint("POST")
def abort(request: HttpRequest, bot: Player, public_id: str) -> None:
    found = game_of(bot, public_id)
    if not (found.can_be_called_off or found.is_over):
        raise Conflict("api-abort-too-late")
    play.resign(found.pk, bot.pk, found.turn_token)


@endpoint("POST")
def draw(request: HttpRequest, bot: Player, public_id: str, answer: str) -> None:
    act = play.offer_draw if answer in ("yes", "true") else play.decline_draw
    act(game_of(bot, public_id).pk, bot.pk)


@endpoint("GET", "POST")
def talk(request: HttpRequest, bot: Player, public_id: str) -> Json | list[Json]:
    room = Room.objects.get(game=game_of(bot, public_id))
    if request.method == "GET":
        lines = chat.heard_by(bot, Snapshot.of(room.pk)).values()
        return [{"user": line["username"], "text": line["text"]} for line in lines]
    fields = _fields(request)
    try:
        if fields.get("room") == "spectator":
            raise Forbidden("api-chat-spectators")
        say(room.pk, bot, fields.get("text", ""))
    except Refusal as refusal:
        if not (isinstance(refusal, Forbidden) or refusal.code == "chat-phrases-only"):
            raise
        # A client whose greeting fails never makes its first move.
        return {"ok": False, "error": refusal.message, "code": refusal.code}
    return OK


def _fields(request: HttpRequest) -> dict[str, str]:
    if request.content_type == "application/json":
        raise Invalid("api-needs-form")
    return {name: str(request.POST[name]) for name in request.POST}


def _named(whom: str) -> Player:
    """By a profile's ID, or by a name that only one member or bot has."""
    if not whom.isprintable():
        raise NotFound("profile-not-found")
    if player_at.first(whom):
        return find_player(whom)
    named = Q(user__username__iexact=whom) | Q(kind=Player.Kind.PROGRAM, name__iexact=whom)
    match list(Player.objects.filter(named)[:2]):
        case [player]:
            return player
        case []:
            raise NotFound("profile-not-found")
    raise Invalid("api-name-shared")


def _challenge(bot: Player, public_id: str) -> Room:
    room = Room.objects.filter(game__public_id=public_id, members__player=bot).first()
    if room is None:
        raise NotFound("api-no-challenge")
    return room
