import random
from itertools import count

import pytest

from games.bots import stand_in
from games.engine.levels import LEVELS
from games.rules.fen import parse_fen
from games.rules.position import starting_position
from games.rules.rulesets import AMERICAN, INTERNATIONAL
from games.rules.sides import FIRST, SECOND
from games.rules.state import State
from tests.games.engine.positions import EVERY_RULE_SET, HUFFING, OPTIONAL, game, start


@pytest.fixture
def no_hurry(monkeypatch):
    monkeypatch.setattr(stand_in, "MOST_MS", 60_000)


def choice(state, level, seed=1, ms=60_000):
    return stand_in.choose_move(state, LEVELS[level], ms=ms, rng=random.Random(seed))


def test_it_does_not_give_its_last_piece_away(no_hurry):
    state = State(AMERICAN, parse_fen(AMERICAN, "B:W23:B14"))

    assert {str(choice(state, 8, seed)) for seed in range(10)} == {"14-17"}


@pytest.mark.parametrize("side", [FIRST, SECOND])
def test_a_strong_level_beats_the_weakest(no_hurry, side):
    state = State(AMERICAN, starting_position(AMERICAN))
    for seed in count():
        if state.outcome:
            break
        state = state.after(choice(state, 8 if state.position.turn is side else 1, seed))

    assert state.outcome.winner is side


@pytest.mark.parametrize("rules", EVERY_RULE_SET.values(), ids=EVERY_RULE_SET)
def test_it_plays_every_rule_set(rules):
    state = start(rules)
    for seed in range(12):
        move = choice(state, 3, seed, ms=2)
        assert move in state.legal
        state = state.after(move)


@pytest.mark.parametrize("level", [1, 3])
def test_it_takes_what_it_need_not_and_huffs(no_hurry, level):
    assert str(choice(game(OPTIONAL, "B:W18,29-32:B1-4,14"), level)) == "14x23"
    assert choice(game(HUFFING, "W:WK46,47-50:B1-5,23", "50-45"), level).is_huff


def test_with_no_time_it_still_has_a_legal_move():
    state = State(INTERNATIONAL, starting_position(INTERNATIONAL))

    assert choice(state, 8, ms=0) in state.legal
