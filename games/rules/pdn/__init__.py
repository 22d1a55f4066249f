"""Portable Draughts Notation: a tolerant reader and a PDN 3.0 writer, of games and of trees."""

from games.rules.errors import PdnError
from games.rules.pdn.limits import MAX_BYTES, MAX_GAMES, MAX_NODES, MAX_PLIES, MAX_VARIATION_DEPTH
from games.rules.pdn.reader import PdnFailure, PdnFile, PdnGame, read_games, read_trees
from games.rules.pdn.text import ENCODINGS, clean_comment, decode
from games.rules.pdn.tree import MARK, Node, Tree, check_tree
from games.rules.pdn.writer import write_game, write_tree

__all__ = [
    "ENCODINGS",
    "MARK",
    "MAX_BYTES",
    "MAX_GAMES",
    "MAX_NODES",
    "MAX_PLIES",
    "MAX_VARIATION_DEPTH",
    "Node",
    "PdnError",
    "PdnFailure",
    "PdnFile",
    "PdnGame",
    "Tree",
    "check_tree",
    "clean_comment",
    "decode",
    "read_games",
    "read_trees",
    "write_game",
    "write_tree",
]
