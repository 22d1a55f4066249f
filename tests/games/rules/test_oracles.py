"""Seeded random games, compared move for move with two independent generators."""

import random

import clatsop
import draughts
import pytest

from games.rules.fen import format_fen, parse_fen
from games.rules.moves import every_route
from games.rules.rulesets import AMERICAN, INTERNATIONAL
from games.rules.sides import FIRST
from tests.games.rules.support import random_game, scattered


def as_clatsop(position):
    """Clatsop counts squares from 0."""
    masks = (mask >> 1 for mask in (position.first, position.second, position.kings))
    return clatsop.Turn.from_masks(*masks, black_to_move=position.turn is FIRST)


@pytest.mark.parametrize("seed", range(4))
def test_american_games_agree_with_clatsop(seed):
    oracle, rng = clatsop.american_ruleset(), random.Random(seed)
    starts = [None] * 8 + [scattered(AMERICAN, rng) for _ in range(8)]
    states = [state for start in starts for state, _ in random_game(AMERICAN, rng, start)]
    assert len(states) > 400
    for state in states:
        ours = sorted(as_clatsop(state.position.after(move)).key for move in state.legal)
        theirs = sorted(turn.key for turn in oracle.successors(as_clatsop(state.position)))
        assert ours == theirs, format_fen(AMERICAN, state.position)


def assert_pydraughts_agrees(board, position, move):
    theirs = {tuple(found.steps_move): found for found in board.legal_moves()}
    assert {route.path for route in every_route(INTERNATIONAL, position)} == set(theirs), board.fen
    board.push(theirs[move.path])
    assert parse_fen(INTERNATIONAL, board.fen) == position.after(move)


@pytest.mark.parametrize("seed", range(2))
def test_international_games_agree_with_pydraughts(seed):
    board = draughts.Board("standard")
    for state, move in random_game(INTERNATIONAL, random.Random(seed)):
        assert_pydraughts_agrees(board, state.position, move)
    assert len(board.move_stack) > 40


def test_flying_kings_among_scattered_men_agree_with_pydraughts():
    rng, longest = random.Random(1), 0
    for _ in range(25):
        start = scattered(INTERNATIONAL, rng)
        board = draughts.Board("standard", format_fen(INTERNATIONAL, start))
        for state, move in random_game(INTERNATIONAL, rng, start, plies=3):
            assert_pydraughts_agrees(board, state.position, move)
            longest = max(longest, len(move.captured))
    assert longest >= 4
