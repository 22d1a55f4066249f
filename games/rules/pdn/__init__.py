"""Portable Draughts Notation: a tolerant reader and a PDN 3.0 writer, of games and of trees."""

from games.rules.pdn.charsets import ENCODINGS, decode
from games.rules.pdn.comments import clean_comment
from games.rules.pdn.limits import MAX_BYTES, MAX_GAMES, MAX_NODES, MAX_PLIES, MAX_VARIATION_DEPTH
from games.rules.pdn.reader import count_games, read_games
from games.rules.pdn.records import PdnError, PdnFailure, PdnGame
from games.rules.pdn.tree import MARK, Node, Tree, check_tree
from games.rules.pdn.tree_reader import read_trees
from games.rules.pdn.tree_writer import write_tree
from games.rules.pdn.writer import write_game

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
    "PdnGame",
    "Tree",
    "check_tree",
    "clean_comment",
    "count_games",
    "decode",
    "read_games",
    "read_trees",
    "write_game",
    "write_tree",
]
