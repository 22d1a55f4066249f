"""A room's chat as a bot reads it, which is as a person in its seat would."""

from games.players.models import Player
from rooms.api.shapes import Json, name_for
from rooms.chat import log
from rooms.display.snapshot import Snapshot


def heard_by(bot: Player, snapshot: Snapshot) -> dict[int, Json]:
    """The latest lines, by their numbers."""
    viewer, seated = snapshot.admit(bot.pk), snapshot.live.players.values()
    lines = log.latest_lines(snapshot)
    reader = log.readers(snapshot, [viewer], lines)[viewer]
    return {
        line.id: {
            "type": "chatLine",
            "room": "player" if line.author_id in seated else "spectator",
            "username": name_for(bot, line.author_public_id, line.author_name),
            "text": line.words,
        }
        for line in log.lines_for(snapshot, reader, lines)
        if not line.hidden
    }
