"""Refusals of moves, positions, clocks and PDN."""

from games.words.marks import Sentences

SENTENCES: Sentences = {}
