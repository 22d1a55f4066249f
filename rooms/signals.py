"""How rooms speak to the apps above them."""

from django.dispatch import Signal

rooms_locking = Signal()
"""`player_ids`: all their rooms are about to be locked. Lock what comes before rooms in the lock
order."""
