"""Leaf counts of the move tree, to compare the move generator with published tables."""

from games.rules.moves import distinct, legal_moves
from games.rules.position import Position
from games.rules.rulesets import RuleSet


def perft(rules: RuleSet, position: Position, depth: int) -> int:
    """Count the lines of `depth` plies, ignoring draws.

    The tables count every route where kings step, and equal routes once where kings fly.
    """
    if depth == 0:
        return 1
    moves = legal_moves(rules, position)
    if rules.flying_kings and moves and moves[0].captured:
        moves = distinct(moves)
    if depth == 1:
        return len(moves)
    return sum(perft(rules, position.after(move), depth - 1) for move in moves)
