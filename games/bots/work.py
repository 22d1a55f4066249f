from datetime import timedelta

from games.bots.brain import mend, start_warming, welcome
from games.bots.hints import find_next_hint, prune_hints
from games.bots.models import Hint
from games.bots.turns import take_next_turn
from games.lib.due import Chore, Queue
from games.models import Game

JOBS = [
    Queue("bot-turns", "bots", Game, "bot_due_at", take_next_turn, prepare=start_warming),
    Queue("hints", "bots", Hint, "due_at", find_next_hint, prepare=start_warming),
    Chore("old-hints", "bots", timedelta(minutes=10), prune_hints),
    Chore("endgame-tables", "bots", timedelta(hours=1), mend),
    Chore("first-tables", "bots", timedelta(seconds=10), welcome),
]
