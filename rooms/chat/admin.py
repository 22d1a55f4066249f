from django.contrib import admin
from django.db.models import Q

from games.players.admin.lists import Choice, ReadOnlyAdmin, link_to, tag
from games.players.admin.search import players_called
from rooms.admin import rooms_called
from rooms.chat.models import Message


class Hidden(Choice):
    title, parameter_name = "state", "state"

    def options(self) -> dict[str, tuple[str, Q]]:
        return {"shown": ("Shown", Q(hidden=False)), "hidden": ("Hidden", Q(hidden=True))}


@admin.register(Message)
class MessageAdmin(ReadOnlyAdmin):
    list_display = ["said", "by", "in_room", "state", "created_at"]
    list_select_related = ["author", "room"]
    list_filter = [Hidden]
    search_help_text = "Words from a message, its author's name, a room's code, or a link."
    fields = ["typed", "words", "author", "room", "hidden", "created_at"]

    def search(self, term: str) -> Q:
        said = Message.objects.values("pk")
        by_author = said.filter(author__in=players_called(term))
        in_room = said.filter(room__in=rooms_called(term))
        return Q(pk__in=by_author.union(in_room, said.filter(typed__icontains=term)))

    @admin.display(description="As typed")
    def said(self, message: Message) -> str:
        return message.typed

    def by(self, message: Message) -> str:
        return link_to(message.author)

    def in_room(self, message: Message) -> str:
        return link_to(message.room)

    def state(self, message: Message) -> str:
        return tag("Hidden", "bad") if message.hidden else tag("Shown")
