"""Games against bots, and their lane a step at a time."""

from datetime import timedelta

from django.db.models import F

from games.bots.roster import bot_player
from games.bots.turns import take_next_turn
from games.models import Game, Result, Status
from tests.cast import guest, let_time_pass, new_game

WON, LOST = Result.FIRST, Result.SECOND


def played(player, level, result, variant="american", **fields):
    game = new_game(player, bot_player(level), variant=variant)
    fields = {"status": Status.OVER, "result": result, "ply": 50, **fields}
    Game.objects.filter(pk=game.pk).update(**fields)


def bot_game(level=3, *, bot_first=False, **options):
    """A person, and their game against a bot."""
    ann, bot = guest(), bot_player(level)
    return ann, new_game(*((bot, ann) if bot_first else (ann, bot)), **options)


def seconds_pass(game, seconds):
    let_time_pass(game, seconds=seconds)
    Game.objects.filter(pk=game.pk).update(bot_due_at=F("bot_due_at") - timedelta(seconds=seconds))


def let_bot_act(game):
    """Skip the pause but no lease, work until nothing is due, and give the game as it then is."""
    seconds_pass(game, 1.2)
    while take_next_turn():
        pass
    return Game.objects.get(pk=game.pk)
