"""Rooms, their games and their messages."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe

from games.models import Game, Seat, Status
from rooms.chat.models import Message
from rooms.codes import read_code
from rooms.models import Member, Room
from rooms.moderation.admin.records import Choice, RecordAdmin, link_to, players_called, tag
from rooms.moderation.models import Report

LATEST = 200


def _seats(path: str) -> Prefetch:
    return Prefetch(path, Seat.objects.select_related("player").order_by("side"))


def _players(game: Game) -> str:
    links = ([link_to(seat.player)] for seat in game.seats.all())
    return format_html_join(mark_safe(" v "), "{}", links)


def _state(game: Game) -> str:
    return tag(game.get_status_display(), "good" if game.status == Status.PLAYING else "plain")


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


class RoomReports(Choice):
    title, parameter_name = "reports", "reports"

    def options(self) -> dict[str, tuple[str, Q]]:
        rooms = Report.objects.values("room")
        return {
            "open": ("Open reports", Q(pk__in=rooms.filter(state=Report.State.OPEN))),
            "any": ("Ever reported", Q(pk__in=rooms)),
        }


@admin.register(Room)
class RoomAdmin(RecordAdmin):
    list_display = ["code", "players", "state", "kind", "open_reports", "created_at"]
    list_filter = [RoomState, RoomReports]
    search_help_text = "A room's code or link, or a player's name or ID."
    change_form_template = "moderation/room.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        waiting = Report.objects.filter(state=Report.State.OPEN).only("room")
        return (
            super()
            .get_queryset(request)
            .select_related("game")
            .prefetch_related(_seats("game__seats"), Prefetch("reports", waiting, "waiting"))
        )

    def search(self, term: str) -> Q:
        joined = Member.objects.filter(player__in=players_called(term)).values("room")
        # Unlike an OR, a union lets each half use its own index.
        return Q(pk__in=joined.union(Room.objects.filter(code=read_code(term)).values("pk")))

    def page_context(self, room: Room) -> dict[str, Any]:
        chat = room.messages.select_related("author").order_by("-pk")[:LATEST]
        return {
            "title": f"Room {room.code}",
            "chat": list(chat)[::-1],
            "members": room.members.select_related("player").order_by("pk")[:LATEST],
            "reports": Report.objects.filter(room=room).order_by("-pk")[:LATEST],
            "games": room.games.order_by("-pk")[:LATEST],
        }

    def players(self, room: Room) -> str:
        return _players(room.game)

    def state(self, room: Room) -> str:
        return tag(room.get_closure_display(), "bad") if room.is_closed else _state(room.game)

    def kind(self, room: Room) -> str:
        return "Quick match" if room.game.strangers else "Public" if room.public else "Unlisted"

    def open_reports(self, room: Any) -> str:
        return tag(str(len(room.waiting)), "bad") if room.waiting else "None"


@admin.register(Game)
class GameAdmin(RecordAdmin):
    list_display = ["public_id", "players", "state", "result", "variant", "ply", "created_at"]
    list_filter = [GameState]
    search_help_text = "A game's ID, or a player's name or ID."
    change_form_template = "moderation/game.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related(_seats("seats"))

    def search(self, term: str) -> Q:
        played = Seat.objects.filter(player__in=players_called(term)).values("game")
        return Q(pk__in=played.union(Game.objects.filter(public_id=term).values("pk")))

    def page_context(self, game: Game) -> dict[str, Any]:
        return {"room": Room.objects.filter(games=game).first()}

    def players(self, game: Game) -> str:
        return _players(game)

    def state(self, game: Game) -> str:
        return _state(game)


class Hidden(Choice):
    title, parameter_name = "state", "state"

    def options(self) -> dict[str, tuple[str, Q]]:
        return {"shown": ("Shown", Q(hidden=False)), "hidden": ("Hidden", Q(hidden=True))}


@admin.register(Message)
class MessageAdmin(RecordAdmin):
    list_display = ["said", "by", "in_room", "state", "created_at"]
    list_select_related = ["author", "room"]
    list_filter = [Hidden]
    search_help_text = "A room's code, or an author's name or ID."
    fields = ["typed", "text", "author", "room", "hidden", "created_at"]

    def search(self, term: str) -> Q:
        rooms = Room.objects.filter(code=read_code(term))
        said = Message.objects.values("pk")
        by_author = said.filter(author__in=players_called(term))
        return Q(pk__in=by_author.union(said.filter(room__in=rooms)))

    @admin.display(description="As typed")
    def said(self, message: Message) -> str:
        return message.typed

    def by(self, message: Message) -> str:
        return link_to(message.author)

    def in_room(self, message: Message) -> str:
        return link_to(message.room)

    def state(self, message: Message) -> str:
        return tag("Hidden", "bad") if message.hidden else tag("Shown")
