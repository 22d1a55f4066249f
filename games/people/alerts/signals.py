from django.dispatch import Signal

player_subscribed = Signal()
"""`player_id`: they may take alerts for games that had none. Sent inside the transaction."""
