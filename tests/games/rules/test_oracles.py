"""Seeded random games, compared move for move with an independent generator."""

import random

import draughts
import pytest

from games.rules.fen import format_fen, parse_fen
from games.rules.moves import every_route
from games.rules.rulesets import AMERICAN, INTERNATIONAL
from tests.games.rules.support import random_game, scattered

BOARDS = {AMERICAN: "english", INTERNATIONAL: "standard"}


def compared(rules, rng, start=None, plies=300):
    """The moves of a random game, each checked against pydraughts."""
    board = draughts.Board(BOARDS[rules], format_fen(rules, start) if start else "startpos")
    for state, move in random_game(rules, rng, start, plies):
        theirs = {tuple(found.steps_move): found for found in board.legal_moves()}
        assert {each.path for each in every_route(rules, state.position)} == set(theirs), board.fen
        board.push(theirs[move.path])
        assert parse_fen(rules, board.fen) == state.position.after(move)
        yield move


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", BOARDS, ids=BOARDS.values())
def test_whole_games_agree_with_pydraughts(rules, seed):
    assert len(list(compared(rules, random.Random(seed)))) > 40


@pytest.mark.parametrize(
    ("rules", "longest"), [(AMERICAN, 2), (INTERNATIONAL, 4)], ids=BOARDS.values()
)
def test_kings_among_scattered_men_agree_with_pydraughts(rules, longest):
    rng = random.Random(1)
    starts = (scattered(rules, rng) for _ in range(100 if rules is AMERICAN else 25))
    moves = [move for start in starts for move in compared(rules, rng, start, plies=3)]
    assert max(len(move.captured) for move in moves) >= longest


@pytest.mark.parametrize(
    ("fen", "taken"),
    [("B:W14,15,22,23,32:BK10", 4), ("B:W6,7,14,15,32:B2", 2), ("B:W26,27:B22", 1)],
    ids=["a circle", "two routes", "crowning"],
)
def test_rare_american_captures_agree_with_pydraughts(fen, taken):
    [move] = compared(AMERICAN, random.Random(0), parse_fen(AMERICAN, fen), plies=1)
    assert len(move.captured) == taken
