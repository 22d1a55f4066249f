"""The bots as players."""

from games.engine.levels import LEVELS
from games.players.models import Player


def bot_player(level: int) -> Player:
    defaults = {"kind": Player.Kind.BOT, "name": LEVELS[level].name}
    return Player.objects.get_or_create(bot_level=level, defaults=defaults)[0]
