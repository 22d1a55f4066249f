"""Sending a message."""

from games.players import limits
from games.players.models import Player
from games.players.refusals import Forbidden, Invalid, how_long
from rooms import locking
from rooms.chat import phrases
from rooms.chat.models import Message
from rooms.chat.text import clean_text, fit_to_show
from rooms.finding import require_welcome
from rooms.models import Room


def say(room_id: int, author: Player, typed: str) -> Message:
    if author.muted_until and author.is_muted:
        raise Forbidden(f"A moderator has muted you {how_long(author.muted_until)}.")
    text = clean_text(typed, "A message", "text")
    if not text:
        raise Invalid("Type a message first.", field="text")
    limits.CHAT.spend("", author.pk)
    shown = fit_to_show(text)
    with locking.holding(room_id) as room:
        _require_voice(room, author)
        locking.require_open(room)
        if not (phrases.is_preset(text) or phrases.allows_free_text(room)):
            raise Invalid(
                "Strangers can meet in this room, so choose one of the phrases or reactions.",
                field="text",
            )
        message = Message.objects.create(room=room, author=author, text=shown, typed=text)
        locking.save(room)
    return message


def _require_voice(room: Room, author: Player) -> None:
    member = room.members.filter(player=author).first()
    if member is None:
        raise Forbidden("Join this room to chat in it.")
    seated = list(room.game.seats.values_list("player_id", flat=True))
    require_welcome(room, member, could_sit=author.pk in seated or len(seated) < 2)
