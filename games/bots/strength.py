"""Which bot suits a player."""

from django.db.models import F, Q, QuerySet

from games.engine.levels import LEVELS, Level
from games.models import Result, Seat
from games.people.ratings.lookup import shown_ratings
from games.play.earnings import MIN_PLIES
from games.players.models import Player
from games.rules.rulesets import RULE_SETS

GENTLE = LEVELS[2]
"""For someone of whom nothing is known."""
RECENT_GAMES = 12
SWING = 300
"""Elo's K. It is large enough that one win or loss against an equal changes the level."""

_EASED = Q(game__help_used=True) | Q(game__stand_in_moved=True)


def level_for(player: Player, board: str) -> Level:
    """Start from the player's rating, and let their recent games against bots move it."""
    estimate = float(GENTLE.rating)
    if shown := shown_ratings([player.pk], board).get(player.pk):
        # A provisional rating is still mostly the figure that everybody starts with.
        estimate = (shown.value + GENTLE.rating) / 2 if shown.provisional else shown.value
    variants = [key for key, rules in RULE_SETS.items() if rules.board == board]
    seats = _bots_faced(player).filter(game__variant__in=variants, game__ply__gte=MIN_PLIES)
    recent = seats.annotate(eased=_EASED).order_by("-game_id")[:RECENT_GAMES]
    games = list(recent.values_list("player__bot_level", "side", "game__result", "eased"))
    for number, bots_side, result, eased in reversed(games):
        score = 0 if result == bots_side else 0.5 if result == Result.DRAW else 1
        if number in LEVELS and not (eased and score):
            expected = 1 / (1 + 10 ** ((LEVELS[number].rating - estimate) / 400))
            estimate += SWING * (score - expected)
    return min(LEVELS.values(), key=lambda level: abs(level.rating - estimate))


def levels_beaten(player: Player) -> set[int]:
    """On any board, without a hint, a takeback or a weakened bot."""
    wins = _bots_faced(player).exclude(_EASED)
    wins = wins.exclude(game__result=Result.DRAW).exclude(game__result=F("side"))
    return set(LEVELS).intersection(wins.values_list("player__bot_level", flat=True).distinct())


def _bots_faced(player: Player) -> QuerySet[Seat]:
    """The bots' seats in the player's finished games from the usual start."""
    return Seat.objects.filter(
        game__seats__player=player,
        player__kind=Player.Kind.BOT,
        game__start_fen="",
        game__result__in=[Result.FIRST, Result.SECOND, Result.DRAW],
    )
