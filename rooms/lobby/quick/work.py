from datetime import timedelta

from games.lib.due import Chore
from rooms.lobby.quick.queue import prune_tickets

JOBS = [Chore("tickets", "clock", timedelta(minutes=1), prune_tickets)]
