"""What people do in a room, as POSTs to `/r/CODE/<action>/`."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games import play
from games.board import render_board
from games.lib.refusals import Conflict, Refusal
from games.lib.responses import refusal_response, wants_partial
from games.players.identity import acting_player
from games.players.models import Player
from rooms.forms import read_move
from rooms.models import Room
from rooms.play import access, claims, rematch
from rooms.sockets.metrics import MOVE_SECONDS
from rooms.views.rooms import render_room

Action = Callable[[HttpRequest, Room, Player], object]
View = Callable[[HttpRequest, str], HttpResponse]


def room_action(action: Action) -> View:
    """Make a view of an action by a known player who is not banned."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        room, player = _room_and_player(request, code)
        _require_present_game(request, room)
        action(request, room, player)
        return show_room(request, room)

    return view


def show_room(request: HttpRequest, room: Room) -> HttpResponse:
    """htmx is answered with the room's partials, and a plain form is sent back to the room."""
    if wants_partial(request):
        return render_room(request, room.pk)
    return redirect(room)


@require_POST
def move(request: HttpRequest, code: str) -> HttpResponse:
    try:
        with MOVE_SECONDS.time():
            room, player = _room_and_player(request, code)
            live = play.move(room.game_id, player.pk, *read_move(request.POST))
    except Refusal as refusal:
        return refusal_response(request, refusal, partial=True)
    return HttpResponse(render_board(live, str(live.side_of(player.pk))))


def _room_and_player(request: HttpRequest, code: str) -> tuple[Room, Player]:
    room = access.room_at(request, code)
    player = acting_player(request)
    claims.note_visit(room.pk, player.pk)
    return room, player


def _require_present_game(request: HttpRequest, room: Room) -> None:
    """A page sends the turn that it shows, so that an old tab cannot act in a later game."""
    shown = _turn(request).partition("-")[0]
    if shown and shown != room.game.public_id:
        raise Conflict("room-later-game")


def _turn(request: HttpRequest) -> str:
    return request.POST.get("turn", "")


ACTIONS: dict[str, Action] = {
    "resign": lambda request, room, player: play.resign(room.game_id, player.pk, _turn(request)),
    "draw": lambda _, room, player: play.offer_draw(room.game_id, player.pk),
    "draw/offer": lambda _, room, player: play.offer_draw(room.game_id, player.pk),
    "draw/accept": lambda _, room, player: play.accept_draw(room.game_id, player.pk),
    "draw/decline": lambda _, room, player: play.decline_draw(room.game_id, player.pk),
    "takeback": lambda _, room, player: play.takeback(room.game_id, player.pk),
    "takeback/offer": lambda request, room, player: play.offer_takeback(
        room.game_id, player.pk, _turn(request)
    ),
    "takeback/accept": lambda request, room, player: play.accept_takeback(
        room.game_id, player.pk, _turn(request)
    ),
    "takeback/decline": lambda _, room, player: play.decline_takeback(room.game_id, player.pk),
    "claim/win": lambda _, room, player: claims.claim(room.pk, player, as_draw=False),
    "claim/draw": lambda _, room, player: claims.claim(room.pk, player, as_draw=True),
    "rematch": lambda _, room, player: rematch.offer_or_accept(room.pk, player),
    "rematch/offer": lambda _, room, player: rematch.offer_or_accept(room.pk, player),
    "rematch/accept": lambda _, room, player: rematch.accept(room.pk, player),
    "rematch/withdraw": lambda _, room, player: rematch.withdraw(room.pk, player),
    "rematch/decline": lambda _, room, player: rematch.decline(room.pk, player),
    "spectators/open": lambda _, room, player: access.allow_spectators(room.pk, player, True),
    "spectators/close": lambda _, room, player: access.allow_spectators(room.pk, player, False),
    "remove": lambda request, room, player: access.remove(
        room.pk, player, request.POST.get("player", "")
    ),
}
