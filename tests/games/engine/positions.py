"""Positions for the engine's tests."""

import random

from games.rules.fen import parse_fen
from games.rules.geometry import mask_of
from games.rules.position import Position, starting_position
from games.rules.rulesets import RULE_SETS, rule_set
from games.rules.sides import FIRST, SECOND, Side
from games.rules.state import State, state_after

FREE_CAPTURE = rule_set("nigerian", free_capture=True)
OPTIONAL = rule_set("american", jumps="optional")
HUFFING = rule_set("nigerian", jumps="huff")
EVERY_RULE_SET = {
    **RULE_SETS,
    "free-capture": FREE_CAPTURE,
    "optional": OPTIONAL,
    "huffing": HUFFING,
}


def start(rules):
    return State(rules, starting_position(rules))


def game(rules, fen, *paths):
    return state_after(rules, parse_fen(rules, fen), paths)


def scattered(rules, count, most=None, seed=None):
    """Any positions that `parse_fen` accepts, crowded ones and men on the far row included."""
    rng, board = random.Random(count if seed is None else seed), rules.geometry.squares
    for _ in range(count):
        squares = rng.sample(board, rng.randint(2, most or len(board)))
        split, crowned = rng.randint(1, len(squares) - 1), rng.random()
        kings = mask_of(square for square in squares if rng.random() < crowned)
        sides = mask_of(squares[:split]), mask_of(squares[split:])
        yield State(rules, Position(*sides, kings, rng.choice(list(Side))))


def endings(rules, pieces, crowned=0.4):
    """Without end, positions of so many pieces that could arise in a game and have a move."""
    rng = random.Random(pieces)
    while True:
        squares, split = rng.sample(rules.geometry.squares, pieces), rng.randint(1, pieces - 1)
        first, second = mask_of(squares[:split]), mask_of(squares[split:])
        kings = mask_of(square for square in squares if rng.random() < crowned)
        kings |= first & rules.crowning_row(FIRST) | second & rules.crowning_row(SECOND)
        state = State(rules, Position(first, second, kings, rng.choice(list(Side))))
        if state.legal:
            yield state
