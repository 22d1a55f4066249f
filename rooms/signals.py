"""How rooms speak to the apps above them."""

from django.dispatch import Signal

kept_seat_taken = Signal()
"""`room`, `player`: they have taken the seat that was kept for them. The room is still held."""
