"""What the rules say of a position: its moves for the board, and its faults for the editor."""

import re
from typing import Any, NamedTuple

from games.rules.errors import FenError
from games.rules.fen import format_fen, parse_fen, parse_start
from games.rules.geometry import squares_of
from games.rules.moves import distinct, legal_moves
from games.rules.notation import choices
from games.rules.position import Position, starting_position
from games.rules.rulesets import RuleSet
from games.rules.sides import Side

MOST_AHEAD = 40
_EMPTY_BOARD = re.compile(r"([BW]):W:B")


class Setup(NamedTuple):
    position: Position | None
    """None if the text is no position at all."""
    problem: str = ""
    """Why no game could stand so."""
    remark: str = ""
    """Why it can be looked at, but not played."""


def turns_from(rules: RuleSet, position: Position) -> dict[str, dict[str, Any]]:
    """By FEN, the legal paths here and one move on, so that a board never waits after a move."""
    onward = map(position.after, distinct(legal_moves(rules, position))[:MOST_AHEAD])
    return {format_fen(rules, each): _turn(rules, each) for each in (position, *onward)}


def judge(rules: RuleSet, fen: str) -> Setup:
    """Speaks of colours, as the editor shows them, where `parse_start` has a FEN's letters."""
    if empty := _EMPTY_BOARD.fullmatch(fen):
        turn = rules.top_side if empty[1] == "B" else rules.top_side.other
        return Setup(Position(0, 0, 0, turn), "The board is empty. Give each side a piece.")
    position = None
    try:
        position = parse_fen(rules, fen) if fen.strip() else starting_position(rules)
        if problem := next(filter(None, (_fault(rules, position, side) for side in Side)), ""):
            return Setup(position, problem)
        parse_start(rules, format_fen(rules, position))
    except FenError as error:
        return Setup(position, str(error))
    if legal_moves(rules, position):
        return Setup(position)
    return Setup(position, remark=f"{rules.colour(position.turn)} cannot move, and so has lost.")


def _turn(rules: RuleSet, position: Position) -> dict[str, Any]:
    legal = legal_moves(rules, position) if position.first and position.second else []
    return choices(rules, position, legal)


def _fault(rules: RuleSet, position: Position, side: Side) -> str:
    colour, count = rules.colour(side), position.count(side)
    if uncrowned := position.pieces(side) & ~position.kings & rules.crowning_row(side):
        return (
            f"{colour}’s {rules.man_word} on {squares_of(uncrowned)[0]} would have been crowned "
            "there. Make it a king, or remove it."
        )
    if count > rules.pieces_each:
        return f"{colour} has {rules.count_pieces(count)}, and the most is {rules.pieces_each}."
    return "" if count else f"{colour} has no {rules.piece_word}s. Give each side at least one."
