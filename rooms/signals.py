"""How rooms speak to the apps above them."""

from django.dispatch import Signal

rooms_locking = Signal()
"""`player_ids`: all their rooms are about to be locked. Lock what comes before rooms in the lock
order."""

kept_seat_taken = Signal()
"""`room`, `player`: they have taken the seat that was kept for them. The room is still held."""

code_entered = Signal()
"""`request`, `typed`: someone has sent the code box. A receiver that knows the code as its own
returns the response."""

occasion_requested = Signal()
"""`room_id`, whose game is binding: a receiver returns its `rooms.snapshot.Occasion`."""

waiting_requested = Signal()
"""`player_id`: each receiver returns the addresses of what waits for that player's answer, which
count in the header beside their turns. Every page asks, so it may make one cheap query. Tell of a
change with `rooms.broadcast.waiting_changed`."""
