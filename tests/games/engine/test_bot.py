import random
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import pytest

from games.engine.bot import accepts_draw, choose_move
from games.engine.levels import LEVELS
from games.engine.search import searcher
from games.rules.rulesets import AMERICAN, INTERNATIONAL
from games.rules.sides import FIRST, SECOND
from tests.games.engine.positions import EVERY_RULE_SET, HUFFING, OPTIONAL, game, start

NO_HURRY = 60_000

every_level = pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)


def hurried(level):
    return replace(level, nodes=min(level.nodes, 20_000))


def choices(state, level, times=40):
    rng = random.Random(0)
    return [str(choose_move(state, hurried(level), ms=NO_HURRY, rng=rng)) for _ in range(times)]


def play_out(state, first, second):
    rng = random.Random(0)
    while not state.outcome:
        level = first if state.position.turn is FIRST else second
        state = state.after(choose_move(state, level, ms=NO_HURRY, rng=rng))
    return state.outcome


def test_the_levels_can_be_listed_without_loading_numba():
    code = "import sys, games.engine.levels; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_levels_rise_in_rating_and_have_short_names_of_their_own():
    assert list(LEVELS) == list(range(1, 9))
    assert all(low.rating < high.rating for low, high in pairwise(LEVELS.values()))
    assert len({level.name for level in LEVELS.values() if len(level.name) <= 12}) == 8


@every_level
@pytest.mark.parametrize("rules", [AMERICAN, INTERNATIONAL], ids=["8x8", "10x10"])
def test_every_level_varies_its_first_move(rules, level):
    assert len(set(choices(start(rules), level, times=20))) >= 3


def test_the_same_seed_gives_the_same_moves():
    assert choices(start(AMERICAN), LEVELS[4]) == choices(start(AMERICAN), LEVELS[4])


def test_the_first_level_walks_into_a_jump_that_the_fifth_sees():
    state = game(AMERICAN, "B:W18,30,31:B3,4,10")
    assert "10-14" in choices(state, LEVELS[1])
    assert "10-14" not in choices(state, LEVELS[5])


@pytest.mark.parametrize("rules", EVERY_RULE_SET.values(), ids=EVERY_RULE_SET)
def test_a_strong_level_beats_a_weak_one(rules):
    assert play_out(start(rules), LEVELS[2], hurried(LEVELS[6])).winner is SECOND


@every_level
def test_a_bot_takes_what_it_need_not(level):
    state = game(OPTIONAL, "B:W14,29-32:B1-4,9")
    assert choices(state, level, times=20).count("9x18") >= 18


def test_a_bot_declines_a_bait_where_it_may():
    fen = "W:W19,20:B2,7,12,16"
    assert {move.captured != () for move in game(AMERICAN, fen).legal} == {True}
    assert "20x11" not in choices(game(OPTIONAL, fen), LEVELS[6], times=5)


@every_level
def test_a_bot_huffs(level):
    state = game(HUFFING, "W:WK46,47-50:B1-5,23", "50-45")
    assert choices(state, level, times=20).count("46x46") >= 18


def test_two_kings_drive_one_out_of_the_double_corner():
    level = replace(LEVELS[8], nodes=100_000)
    assert play_out(game(AMERICAN, "B:WK32:BK1,K5"), level, level).winner is FIRST


def test_with_no_time_the_top_level_stops_at_once():
    state = start(INTERNATIONAL)
    assert choose_move(state, LEVELS[8], ms=0, rng=random.Random(0)) in state.legal
    assert searcher().ws["nodes"] < 2000


def test_a_finished_game_has_no_move_to_choose():
    with pytest.raises(ValueError, match="no move"):
        choose_move(game(AMERICAN, "B:W32:B"), LEVELS[1], ms=10, rng=random.Random(0))


@every_level
@pytest.mark.parametrize("turn", ["B", "W"])
def test_a_bot_takes_a_draw_when_behind_and_refuses_when_ahead(level, turn):
    state = game(AMERICAN, f"{turn}:W30,31:B1-5")
    assert accepts_draw(state, SECOND, level, plies_played=10)
    assert not accepts_draw(state, FIRST, level, plies_played=60)


def test_a_level_game_is_drawn_only_once_it_has_had_its_chance():
    assert not accepts_draw(start(AMERICAN), FIRST, LEVELS[6], plies_played=0)
    assert accepts_draw(game(AMERICAN, "B:WK32:BK1"), FIRST, LEVELS[6], plies_played=70)


def test_two_flying_kings_against_one_are_a_draw():
    assert accepts_draw(game(INTERNATIONAL, "W:WK1,K2:BK46"), FIRST, LEVELS[8], plies_played=120)
