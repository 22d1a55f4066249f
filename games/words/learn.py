"""Refusals about lessons, puzzles, analysis and bots."""

from games.words.marks import Sentences

SENTENCES: Sentences = {}
