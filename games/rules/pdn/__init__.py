"""Portable Draughts Notation: a tolerant reader and a PDN 3.0 writer."""

from games.rules.pdn.limits import MAX_BYTES, MAX_GAMES, MAX_PLIES, MAX_VARIATION_DEPTH
from games.rules.pdn.reader import count_games, read_games
from games.rules.pdn.records import PdnError, PdnFailure, PdnGame
from games.rules.pdn.writer import write_game

__all__ = [
    "MAX_BYTES",
    "MAX_GAMES",
    "MAX_PLIES",
    "MAX_VARIATION_DEPTH",
    "PdnError",
    "PdnFailure",
    "PdnGame",
    "count_games",
    "read_games",
    "write_game",
]
