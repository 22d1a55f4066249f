"""How games speak to the apps above them."""

from django.dispatch import Signal

game_written = Signal()
"""`live`: a `LiveGame`. Sent inside the transaction of every move, so a receiver must be cheap."""

game_changed = Signal()
"""`live`: a `LiveGame`. Sent after the commit; a receiver that fails does not fail the move."""

game_settling = Signal()
"""`game`, `players` by side: the first step of a settlement, in which ratings are written."""

game_finished = Signal()
"""`game`: sent once, after `game_settling` and inside the same transaction. A receiver of either
that fails undoes it all, and the game is settled again later. Both are sent again for an event's
game whose result is corrected."""

event_played = Signal()
"""`player`, who is locked, and their `record`, a `EventRecord`: an event has ended.
It is sent again if a result is corrected."""

earnings_requested = Signal()
"""`game`, `earnings`: a settled game's result is being shown. Each receiver fills in its part of
the `games.play.earnings.Earnings`."""

live_game_requested = Signal()
"""`game`, `player_id`: someone asks for the record of a game that is not over. They get it only if
a receiver returns True; one may say why not by raising a `Refusal`."""
