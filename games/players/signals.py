"""How this app speaks to the apps above it."""

from django.dispatch import Signal

player_changed = Signal()
"""`player_id`: their name, kind or sanctions changed. Sent inside the transaction."""

blocks_changing = Signal()
"""`player`: is about to mute, block or unblock; for a block, `blocked` says whom. Sent in the
transaction, before any lock."""
