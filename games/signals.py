"""News of games and of learning, for the apps above them."""

from django.dispatch import Signal

game_finished = Signal()
"""`game`: sent inside the transaction that settles it, with its people locked. A receiver that
fails undoes it all, and the game is settled again later. It is sent once for each result, and so
again if an event's organiser corrects one."""

game_written = Signal()
"""`live`: a `LiveGame`. Sent inside the transaction that writes it. Most moves have none, and do
not send it. Those in a game whose player takes alerts always do."""

game_changed = Signal()
"""`live`: a `LiveGame`. Sent after the commit; a receiver that fails does not fail the move."""

progress_made = Signal()
"""`player`, who is locked: they have finished a lesson or solved a puzzle."""
