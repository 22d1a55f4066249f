from datetime import timedelta

from games.lib.due import Chore
from rooms.lobby.online import forget_dead_processes

JOBS = [Chore("attendance", "clock", timedelta(minutes=1), forget_dead_processes)]
