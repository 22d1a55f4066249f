"""How games speak to the apps above them."""

from django.dispatch import Signal

game_changed = Signal()
"""`live`: a `LiveGame`. Sent after the commit; a receiver that fails does not fail the move."""

game_finished = Signal()
"""`game`: sent once, inside the transaction that settles it. A receiver that fails undoes it all,
and the game is settled again later."""

live_game_requested = Signal()
"""`game`, `player_id`: someone asks for the record of a game that is not over. A receiver keeps
them out by raising a `Refusal`."""
