"""Refusals about events."""

from games.words.marks import Sentences

SENTENCES: Sentences = {}
