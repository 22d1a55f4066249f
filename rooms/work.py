from datetime import timedelta

from games.lib.due import Chore, Queue
from rooms.models import Room
from rooms.play.closure import expire_next_room
from rooms.sockets.presence import sweep_dead_processes
from rooms.sockets.pulse import PULSE_SECONDS, excuse_late_processes

JOBS = [
    Queue("idle-rooms", "clock", Room, "expires_at", expire_next_room),
    Chore("late-processes", "clock", timedelta(seconds=PULSE_SECONDS), excuse_late_processes),
    Chore("presence", "clock", timedelta(seconds=5), sweep_dead_processes),
]
