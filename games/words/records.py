"""Refusals about replays, reviews and imports."""

from games.words.marks import Sentences

SENTENCES: Sentences = {}
