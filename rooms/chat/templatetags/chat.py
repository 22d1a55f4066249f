from typing import Any

from django import template

from rooms.chat import phrases
from rooms.chat.log import render_chat
from rooms.chat.models import MAX_MESSAGE_LENGTH
from rooms.display.snapshot import Snapshot, Viewer
from rooms.models import Room

register = template.Library()


@register.simple_tag
def chat_log(snapshot: Snapshot, viewer: Viewer) -> str:
    return render_chat(snapshot, [viewer])[viewer]


@register.simple_tag
def chat_options(room: Room) -> dict[str, Any]:
    """What can be said in this room."""
    return {
        "free_text": phrases.allows_free_text(room),
        "longest": MAX_MESSAGE_LENGTH,
        "phrases": {text: phrases.in_words(code) for text, code in phrases.CODES.items()},
        "reactions": phrases.REACTIONS,
    }
