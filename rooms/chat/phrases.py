"""All that can be said where strangers meet."""

from rooms.models import Room

PHRASES = (
    "Hello!",
    "Good luck!",
    "Nice move!",
    "Oops!",
    "Thanks!",
    "Well played!",
    "Good game!",
    "I have to go.",
)
REACTIONS = {
    "👍": "Thumbs up",
    "👏": "Applause",
    "😀": "Smile",
    "😮": "Surprise",
    "🤔": "Thinking",
    "👑": "Crown",
}


def is_preset(text: str) -> bool:
    return text in PHRASES or text in REACTIONS


def allows_free_text(room: Room) -> bool:
    """Anyone can walk into a public room and take its free seat, so it counts as strangers'."""
    return not (room.public or room.game.phrases_only)
