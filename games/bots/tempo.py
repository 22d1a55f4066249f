"""How long a bot pauses, and how long it then thinks. Plain numbers are milliseconds."""

import random
from datetime import timedelta
from typing import NamedTuple

from django.db.models.functions import Now

from games.bots.models import Hint
from games.engine.levels import LEVELS, Level
from games.models import Game
from games.play.live import LiveGame
from games.rules.moves import distinct

PAUSE = (500, 1100)
FORCED_PAUSE = (300, 450)
"""Just long enough for the player's own piece to land."""
OPENING_THINK = 150
LEAST_THINK = 10
MOVES_TO_GO = 40
ROUND = 1000
"""The time in which a worker aims to serve everything that is waiting."""
FAIR_SHARE = 0.25
"""With less of its thinking time than this, the strongest bot is not itself."""
LEASE = timedelta(seconds=3)
"""Should a search on a busy machine outlast it, the turn token stops a second move."""
SOON = timedelta(seconds=1)


class Pace(NamedTuple):
    pause_ms: int
    """From the start of the turn to the start of the search."""
    think_ms: int


def pace(live: LiveGame, level: Level) -> Pace:
    """The same for one turn whoever asks, so a pause needs nothing stored but its due time."""
    if live.game.own_plies == 0:
        # The player has just arrived, and cannot play until this move is made.
        return Pace(0, min(level.think_ms, OPENING_THINK))
    chance = random.Random(live.game.turn_token)
    pause, think = chance.randint(*FORCED_PAUSE), LEAST_THINK
    if len(distinct(live.state.legal)) > 1:
        think = level.think_ms
        pause = max(pause, chance.randint(*PAUSE) - think)
    if live.game.time_control.timed:
        allowed = _allowance(live)
        think = max(LEAST_THINK, min(think, allowed))
        pause = max(0, min(pause, (allowed - think) // 2))
    return Pace(pause, think)


def under_load(think_ms: int, *, late_ms: int, others: int) -> int:
    """Share what is left of a round with the others who wait."""
    share = (ROUND - late_ms) // (others + 1)
    return max(LEAST_THINK, min(think_ms, share))


def others_waiting() -> int:
    """How many long searches another would now hold up: hints, and the strongest bot's turns."""
    turns = Game.objects.filter(bot_due_at__lte=Now() + SOON, seats__player__bot_level=max(LEVELS))
    return turns.count() + Hint.objects.filter(due_at__lte=Now()).count()


def _allowance(live: LiveGame) -> int:
    control, bank = live.game.time_control, live.bank_ms(live.to_move)
    if control.per_move:
        return bank // 4
    return min(bank // MOVES_TO_GO + control.increment_ms // 2, bank // 2)
