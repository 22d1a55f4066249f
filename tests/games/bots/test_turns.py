from datetime import timedelta

import pytest
from django.db import connection

from games import play
from games.bots import brain, tempo
from games.bots.turns import take_next_turn
from games.engine.levels import LEVELS
from games.lib.due import lease
from games.models import Game, Heartbeat, Reason, Result
from games.play.live import read
from games.players.models import Notice
from games.rules.rulesets import RULE_SETS
from tests.cast import let_time_pass, play_at_random, play_moves
from tests.games.bots.lane import bot_game, let_bot_act, seconds_pass
from tests.notices import titles

pytestmark = pytest.mark.django_db

BOT_BEHIND = "B:W29,30:B1,2,3,4,5,6"
BOT_AHEAD = "B:W25,26,29,30,31,32:B1,2"


@pytest.fixture
def meanwhile(monkeypatch):
    """`meanwhile(name, action)` runs `action` once, during the next call of `brain.<name>`."""

    def arrange(name, action):
        think = getattr(brain, name)

        def interrupted(*arguments):
            monkeypatch.setattr(brain, name, think)
            action()
            return think(*arguments)

        monkeypatch.setattr(brain, name, interrupted)

    return arrange


@pytest.fixture
def long_pause(monkeypatch):
    monkeypatch.setattr(tempo, "PAUSE", (60_000, 60_000))


@pytest.mark.parametrize("variant", RULE_SETS)
def test_a_bot_replies_on_every_board(either_brain, variant):
    _, game = bot_game(variant=variant)
    play_at_random(game, plies=1)

    game = let_bot_act(game)

    assert (game.ply, game.bot_due_at) == (2, None)


def test_a_whole_game_is_played_to_its_end(engine):
    _, game = bot_game(5)
    while not game.is_over:
        game = let_bot_act(play_at_random(game, plies=1, seed=game.ply))

    assert (game.result, game.bot_due_at) == (Result.SECOND, None)


def test_a_bot_that_opens_the_game_does_not_pause():
    _, game = bot_game(8, bot_first=True)

    assert take_next_turn()
    assert read(game.pk).game.ply == 1


def test_a_pause_is_a_due_time_and_holds_up_no_other_game(long_pause):
    _, pausing = bot_game()
    play_moves(pausing, "11-15")
    _, opening = bot_game(bot_first=True)

    while take_next_turn():
        pass

    pausing.refresh_from_db()
    assert pausing.ply == 1
    assert pausing.bot_due_at > pausing.turn_started_at + timedelta(seconds=50)
    assert read(opening.pk).game.ply == 1


def test_a_pause_ends_even_while_the_site_is_down():
    _, game = bot_game()
    game = play_moves(game, "11-15")
    long_ago = game.turn_started_at - timedelta(minutes=5)
    Heartbeat.objects.update_or_create(id=1, defaults={"beat_at": long_ago, "back_at": long_ago})

    assert let_bot_act(game).ply == 2


def test_a_leased_turn_is_left_alone_until_the_lease_runs_out():
    _, game = bot_game(bot_first=True)
    assert lease(Game.objects.all(), "bot_due_at", tempo.LEASE) == game
    assert not take_next_turn()

    seconds_pass(game, 3)

    assert take_next_turn()
    assert read(game.pk).game.ply == 1


def test_a_worker_that_outlives_its_lease_adds_no_second_move(meanwhile):
    _, game = bot_game(bot_first=True)
    meanwhile("choose_move", lambda: (seconds_pass(game, 3), take_next_turn()))

    assert let_bot_act(game).moves.count() == 1


@pytest.mark.django_db(transaction=True)
def test_the_search_runs_outside_any_transaction(meanwhile):
    _, game = bot_game(bot_first=True)
    inside = []
    meanwhile("choose_move", lambda: inside.append(connection.in_atomic_block))

    assert let_bot_act(game).ply == 1
    assert inside == [False]


def test_a_takeback_during_the_search_drops_the_move(meanwhile):
    ann, game = bot_game()
    play_moves(game, "11-15")
    meanwhile("choose_move", lambda: play.takeback(game.pk, ann.pk))

    game = let_bot_act(game)

    assert (game.paths, game.bot_due_at) == ("", None)


def test_a_resignation_during_the_search_drops_the_move(meanwhile):
    ann, game = bot_game(bot_first=True)
    meanwhile("choose_move", lambda: play.resign(game.pk, ann.pk))

    game = let_bot_act(game)

    assert (game.ply, game.reason, game.bot_due_at) == (0, Reason.CALLED_OFF, None)


def test_a_bot_whose_time_has_gone_still_moves():
    _, game = bot_game(clock="1+0")
    let_time_pass(play_moves(game, "11-15 24-20 8-11"), minutes=5)

    game = let_bot_act(game)

    assert (game.ply, game.is_over) == (4, False)


def test_with_many_games_waiting_a_bot_thinks_less(monkeypatch):
    given = []
    monkeypatch.setattr(
        brain, "choose_move", lambda state, _, ms, *__: given.append(ms) or state.legal[0]
    )
    monkeypatch.setattr(tempo, "ROUND", 1_000_000)
    monkeypatch.setattr(tempo, "OPENING_THINK", 1_000_000)
    bot_game(8, bot_first=True)
    take_next_turn()
    monkeypatch.setattr(tempo, "ROUND", 1000)
    for _ in range(10):
        bot_game(8, bot_first=True)
    take_next_turn()

    assert given[0] == LEVELS[8].think_ms
    assert given[1] <= 100


def test_a_failure_in_the_engine_is_logged_and_the_bot_still_moves(engine, monkeypatch, caplog):
    monkeypatch.setattr("games.engine.bot.choose_move", lambda *_, **__: 1 / 0)
    _, game = bot_game(bot_first=True)

    assert let_bot_act(game).ply == 1
    assert "ZeroDivisionError" in caplog.text


def test_a_bot_that_is_losing_accepts_a_draw(either_brain):
    ann, game = bot_game(fen=BOT_BEHIND)
    play_moves(game, "6-10 29-25")
    play.offer_draw(game.pk, ann.pk)

    game = let_bot_act(game)

    assert (game.result, game.reason) == (Result.DRAW, Reason.AGREEMENT)


@pytest.mark.parametrize("fen", [None, BOT_AHEAD], ids=["at the start", "when winning"])
def test_a_bot_declines_a_draw_and_says_so(either_brain, fen):
    ann, game = bot_game(fen=fen)
    play.offer_draw(game.pk, ann.pk)

    game = let_bot_act(game)

    assert (game.is_over, game.draw_offer, game.bot_due_at) == (False, "", None)
    assert titles(ann) == ["Biscuit declines the draw"]


def test_an_offer_made_during_the_pause_is_answered_before_the_move(long_pause):
    ann, game = bot_game(fen=BOT_AHEAD)
    play_moves(game, "1-5")
    take_next_turn()
    play.offer_draw(game.pk, ann.pk)
    seconds_pass(game, 60)

    assert let_bot_act(game).ply == 2
    assert Notice.objects.filter(player=ann).count() == 1


def test_an_offer_made_during_the_search_is_not_swept_away(meanwhile):
    ann, game = bot_game(fen=BOT_BEHIND)
    play_moves(game, "6-10 29-25 5-9")
    meanwhile("choose_move", lambda: play.offer_draw(game.pk, ann.pk))

    game = let_bot_act(game)

    assert (game.ply, game.result) == (3, Result.DRAW)


def test_an_offer_outlives_the_move_that_is_made_while_it_is_weighed(meanwhile):
    ann, game = bot_game(fen=BOT_BEHIND)
    play_moves(game, "6-10 29-25")
    play.offer_draw(game.pk, ann.pk)
    meanwhile("accepts_draw", lambda: play_moves(game, "5-9"))

    take_next_turn()

    game.refresh_from_db()
    assert (game.is_over, game.draw_offer) == (False, "first")
    game = let_bot_act(game)
    assert (game.ply, game.result) == (3, Result.DRAW)


def test_a_game_remembers_that_the_stand_in_chose_a_move():
    _, game = bot_game(bot_first=True)
    assert let_bot_act(game).stand_in_moved


def test_a_forced_move_is_not_held_against_the_stand_in():
    _, game = bot_game(bot_first=True, fen="B:W18,32:B1,14")
    game = let_bot_act(game)
    assert (game.paths, game.stand_in_moved) == ("14x23", False)


def test_the_stand_in_is_remembered_only_once_the_engine_fails(engine, monkeypatch):
    assert not let_bot_act(bot_game(bot_first=True)[1]).stand_in_moved
    monkeypatch.setattr("games.engine.bot.choose_move", lambda *_, **__: 1 / 0)
    assert let_bot_act(bot_game(bot_first=True)[1]).stand_in_moved
