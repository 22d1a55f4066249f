"""Refusals about rooms, the lobby, chat and moderation."""

from games.words.marks import Sentences

SENTENCES: Sentences = {}
