"""How this app speaks to the apps above it."""

from django.dispatch import Signal

player_changed = Signal()
"""`player_id`: their name, kind or sanctions changed. Sent inside the transaction."""

player_signed_out = Signal()
"""`player_id`: a cookie that stood for them may no longer, so their sockets must ask again."""

notice_waiting = Signal()
"""`player_id`: a notice was stored for them. Sent inside the transaction."""

blocks_changing = Signal()
"""`player`: is about to mute, block or unblock; for a block, `blocked` says whom. Sent in the
transaction, before any lock."""

players_merged = Signal()
"""`guest`, `member`: move every row of the one to the other, who after a link between devices
may be a guest too. Sent inside the transaction."""

player_deleted = Signal()
"""`player`: forget what is theirs alone. The row stays, nameless, for their opponents' games."""

data_requested = Signal()
"""`player`: each receiver returns a dict of what it holds on them, fit for JSON."""
