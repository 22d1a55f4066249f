"""What a message, or a note to or from a moderator, may hold."""

import unicodedata

from games.players.profanity import censor, is_profane
from games.players.refusals import Invalid
from rooms.chat.models import MAX_MESSAGE_LENGTH


def clean_text(typed: str, what: str, field: str) -> str:
    """One line of text, which is empty if nothing in it can be seen; or `Invalid`."""
    text = " ".join(typed.split())
    if len(text) > MAX_MESSAGE_LENGTH:
        raise Invalid(
            f"{what} can have at most {MAX_MESSAGE_LENGTH} characters; yours has {len(text):,}.",
            field=field,
        )
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise Invalid(f"{what} cannot hold control characters.", field=field)
    return text if _visible(text).strip() else ""


def fit_to_show(text: str) -> str:
    # Invisible characters hold emoji and some scripts together, but can also split a rude word.
    visible = _visible(text)
    return censor(visible if visible != text and is_profane(visible) else text)


def _visible(text: str) -> str:
    return "".join(char for char in text if unicodedata.category(char) != "Cf")
