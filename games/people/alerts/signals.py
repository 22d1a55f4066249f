from django.dispatch import Signal

alert_waiting = Signal()
"""`player_id`: an alert is about to be pushed. Ask their open pages whether one is in sight."""

player_subscribed = Signal()
"""`player_id`: they may take alerts for games that had none. Sent inside the transaction."""
