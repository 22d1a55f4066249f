from games.players.blocks import add, blocked_with, blocks_by, undo

__all__ = ["add", "blocked_with", "blocks_by", "undo"]
