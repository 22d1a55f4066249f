from django.dispatch import Signal

puzzle_solved = Signal()
"""`player`: their `progress.counts` may have risen. Sent under their row lock."""
