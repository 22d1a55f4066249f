"""A bot's strength on a busy machine."""

import time

import pytest

from games.bots import brain
from games.bots.tempo import others_waiting
from games.engine import search, searcher
from games.engine.levels import LEVELS
from games.play.live import read
from tests.cast import play_moves
from tests.games.bots.lane import bot_game, let_bot_act, seconds_pass

pytestmark = pytest.mark.django_db


def late_reply(level):
    game = play_moves(bot_game(level, variant="international")[1], "32-28")
    seconds_pass(game, 5)
    return let_bot_act(game)


def test_a_late_bot_below_the_strongest_still_searches_all_its_nodes(engine):
    assert not late_reply(7).stand_in_moved
    assert search.searcher().ws["nodes"] >= LEVELS[7].nodes


def test_a_game_remembers_that_the_strongest_bot_was_hurried(engine):
    assert late_reply(8).stand_in_moved


def test_time_without_the_processor_is_not_taken_from_a_search(engine, monkeypatch):
    deepen = searcher.deepen
    monkeypatch.setattr(searcher, "deepen", lambda ws: (time.sleep(0.5), deepen(ws)))

    brain.choose_move(read(bot_game()[1].pk).state, LEVELS[7], LEVELS[7].think_ms)

    assert search.searcher().ws["nodes"] >= LEVELS[7].nodes


def test_a_crowd_of_weaker_bots_does_not_hurry_the_strongest():
    for level in (7, 7, 8):
        bot_game(level, bot_first=True)

    assert others_waiting() == 1
