"""The bots as players."""

from django.templatetags.static import static

from games.engine.levels import LEVELS, Level
from games.players.models import Player


def bot_player(level: int) -> Player:
    defaults = {"kind": Player.Kind.BOT, "name": LEVELS[level].name}
    return Player.objects.get_or_create(bot_level=level, defaults=defaults)[0]


def level_of(player_id: int) -> Level:
    """The level of a player who is a bot."""
    number = Player.objects.values_list("bot_level", flat=True).get(pk=player_id)
    if number is None:
        raise ValueError(f"Player {player_id} is not a bot.")
    return LEVELS[number]


def face_url(level: int) -> str:
    return static(f"img/bots/{level}.svg")
