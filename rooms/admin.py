"""Rooms and their games, to find and to read. `rooms.moderation` adds what can be done to them."""

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe

from games.models import Game, Seat, Status
from games.players.admin.lists import Choice, ReadOnlyAdmin, link_to, tag
from games.players.admin.search import players_called, public_id_in
from rooms.codes import read_code
from rooms.models import Member, Room


def rooms_called(term: str) -> list[int]:
    """The key of the room with this code or link, or in which this game was played."""
    coded = Room.objects.filter(code=read_code(term)).values_list("pk", flat=True)
    return list(coded.union(Room.objects.filter(games__public_id=public_id_in(term)).values("pk")))


def games_called(term: str) -> list[int]:
    """The key of the game with this ID or link, or of every game in this room."""
    named = Game.objects.filter(public_id=public_id_in(term)).values_list("pk", flat=True)
    return list(named.union(Room.objects.filter(code=read_code(term)).values("games")))


class GameState(Choice):
    title, parameter_name = "state", "state"

    def options(self) -> dict[str, tuple[str, Q]]:
        return {value: (label, Q(status=value)) for value, label in Status.choices}


class RoomState(Choice):
    title, parameter_name = "state", "state"

    def options(self) -> dict[str, tuple[str, Q]]:
        return {
            **{
                value: (label, Q(closure="", game__status=value)) for value, label in Status.choices
            },
            **{value: (label, Q(closure=value)) for value, label in Room.Closure.choices},
        }


@admin.register(Room)
class RoomAdmin(ReadOnlyAdmin):
    list_display = ["code", "players", "state", "kind", "created_at"]
    list_filter = [RoomState]
    search_help_text = "A room's code, a player's name, or a link to a room, a game or a profile."
    fields = ["code", "players", "state", "kind", "host", "game", "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        rooms = super().get_queryset(request)
        return rooms.select_related("game").prefetch_related(_seats("game__seats"))

    def search(self, term: str) -> Q:
        joined = Member.objects.filter(player__in=players_called(term)).values("room")
        # Unlike an OR, a union lets each half use its own index.
        return Q(pk__in=joined.union(Room.objects.filter(pk__in=rooms_called(term)).values("pk")))

    def players(self, room: Room) -> str:
        return _players(room.game)

    def state(self, room: Room) -> str:
        return tag(room.get_closure_display(), "bad") if room.is_closed else _state(room.game)

    def kind(self, room: Room) -> str:
        return "Quick match" if room.game.strangers else "Public" if room.public else "Unlisted"


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ["public_id", "players", "state", "result", "variant", "ply", "created_at"]
    list_filter = [GameState]
    search_help_text = RoomAdmin.search_help_text
    fields = ["public_id", "players", "state", "result", "variant", "fen", "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related(_seats("seats"))

    def search(self, term: str) -> Q:
        played = Seat.objects.filter(player__in=players_called(term)).values("game")
        return Q(pk__in=played.union(Game.objects.filter(pk__in=games_called(term)).values("pk")))

    def players(self, game: Game) -> str:
        return _players(game)

    def state(self, game: Game) -> str:
        return _state(game)


def _seats(path: str) -> Prefetch:
    return Prefetch(path, Seat.objects.select_related("player").order_by("side"))


def _players(game: Game) -> str:
    links = ([link_to(seat.player)] for seat in game.seats.all())
    return format_html_join(mark_safe(" v "), "{}", links)


def _state(game: Game) -> str:
    return tag(game.get_status_display(), "good" if game.status == Status.PLAYING else "plain")
