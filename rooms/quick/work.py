from datetime import timedelta

from games.due import Chore
from rooms.quick.matching import prune_tickets

JOBS = [Chore("tickets", "clock", timedelta(minutes=1), prune_tickets)]
