"""Refusals about names, accounts, alerts and trophies."""

from games.words.marks import Sentences

SENTENCES: Sentences = {}
