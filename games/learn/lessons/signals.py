from django.dispatch import Signal

lesson_finished = Signal()
"""`player`, who is locked: they have finished a lesson for the first time."""
