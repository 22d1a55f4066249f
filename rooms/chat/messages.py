"""Sending a message, and what one may hold."""

import re
import unicodedata

from games.lib.refusals import Forbidden, Invalid
from games.players import limits
from games.players.bans import Muted
from games.players.models import Player
from games.players.names.profanity import censor, is_profane
from rooms.chat import phrases
from rooms.chat.models import MAX_KEY_LENGTH, MAX_MESSAGE_LENGTH, Message
from rooms.display.snapshot import Occasion
from rooms.models import Room
from rooms.play import locks
from rooms.play.access import require_welcome

_FAULTS = {
    "text": ("chat-too-long", "chat-control-characters"),
    "details": ("report-too-long", "report-control-characters"),
}


def say(room_id: int, author: Player, typed: str, key: str = "") -> Message:
    """The same text with the same `key` is a retry, and gives the message that it first made."""
    text = clean_text(typed, "text")
    if not text:
        raise Invalid("chat-empty", field="text")
    if not re.fullmatch(f"[0-9A-Za-z-]{{0,{MAX_KEY_LENGTH}}}", key):
        raise Invalid("chat-bad-key", most=MAX_KEY_LENGTH, field="key")
    sent = author.messages.filter(room=room_id, key=key, typed=text)
    if key and (message := sent.first()):
        return message
    if author.muted_until and author.is_muted:
        raise Muted(author.muted_until)
    limits.CHAT.spend("", author.pk)
    phrase = phrases.CODES.get(text, "")
    shown = "" if phrase else fit_to_show(text)
    with locks.holding(room_id) as room:
        # The first try may have been waiting for the lock too.
        if key and (message := sent.first()):
            return message
        _require_voice(room, author)
        locks.require_open(room)
        if (occasion := Occasion.of(room)) and not occasion.chat:
            raise Forbidden("chat-off")
        if not (phrase or text in phrases.REACTIONS or phrases.allows_free_text(room)):
            raise Invalid("chat-phrases-only", field="text")
        message = room.messages.create(
            author=author, text=shown, phrase=phrase, typed=text, key=key
        )
        locks.save(room)
    return message


def _require_voice(room: Room, author: Player) -> None:
    member = room.members.filter(player=author).first()
    if member is None:
        raise Forbidden("chat-not-joined")
    seated = list(room.game.seats.values_list("player_id", flat=True))
    require_welcome(room, member, could_sit=author.pk in seated or len(seated) < 2)


def clean_text(typed: str, field: str) -> str:
    """One line of text, which is empty if nothing in it can be seen; or `Invalid`."""
    text, (too_long, has_controls) = " ".join(typed.split()), _FAULTS[field]
    if len(text) > MAX_MESSAGE_LENGTH:
        raise Invalid(too_long, most=MAX_MESSAGE_LENGTH, length=len(text), field=field)
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise Invalid(has_controls, field=field)
    return text if _visible(text).strip() else ""


def fit_to_show(text: str) -> str:
    # Invisible characters hold emoji and some scripts together, but can also split a rude word.
    visible = _visible(text)
    return censor(visible if visible != text and is_profane(visible) else text)


def _visible(text: str) -> str:
    return "".join(char for char in text if unicodedata.category(char) != "Cf")
