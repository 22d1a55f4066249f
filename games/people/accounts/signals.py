from django.dispatch import Signal

players_locking = Signal()
"""`player_ids`: they are about to be merged or deleted. Lock what comes before games in the lock
order. Sent first in the transaction."""
