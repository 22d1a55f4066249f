"""What a player may be called."""

import unicodedata

from games.players.models import MAX_NAME_LENGTH, Player
from games.players.refusals import Invalid


def clean_name(text: str, player: Player | None = None) -> str:
    """The name as it is stored, or `Invalid`. `player` is who would bear it, if they exist."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name:
        raise Invalid("Type a name, so that others know who they are playing.", field="name")
    if len(name) > MAX_NAME_LENGTH:
        raise Invalid(f"A name can have at most {MAX_NAME_LENGTH} characters.", field="name")
    if any(unicodedata.category(char).startswith("C") for char in name):
        raise Invalid("A name cannot hold control or direction characters.", field="name")
    return name
