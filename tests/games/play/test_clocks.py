from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from games import play
from games.bots.roster import bot_player
from games.lib.refusals import Conflict
from games.models import Heartbeat, Move
from games.play import outages
from games.play.live import read
from games.rules.sides import FIRST, SECOND
from games.work import expire_next_game
from tests.cast import let_time_pass, new_game, play_moves

OPENING = "11-15 24-20"


def about(ms):
    """Allows for the time that the test has taken, which is the age of its transaction."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT clock_timestamp() - now()")
        return pytest.approx(ms, abs=500 + cursor.fetchone()[0] / timedelta(milliseconds=1))


def outcome(game):
    game.refresh_from_db()
    return game.result, game.reason


def site_went_down(seconds_ago):
    then = timezone.now() - timedelta(seconds=seconds_ago)
    Heartbeat.objects.update_or_create(pk=1, defaults={"beat_at": then, "back_at": then})


def test_clocks_start_once_each_side_has_moved(ann, bob):
    game = new_game(ann, bob, clock="3+2")
    for path in OPENING.split():
        let_time_pass(game, minutes=30)
        assert not expire_next_game()
        game = play_moves(game, path)
    assert (game.first_ms, game.second_ms) == (180_000, 180_000)
    assert read(game.pk).clock_running


def test_a_bank_runs_on_its_owners_turn_and_gains_the_increment(ann, bob):
    game = play_moves(new_game(ann, bob, clock="3+2"), OPENING)
    let_time_pass(game, seconds=30)
    live = read(game.pk)
    assert (live.time_left_ms(FIRST), live.time_left_ms(SECOND)) == (about(150_000), 180_000)
    assert play_moves(game, "8-11").first_ms == about(152_000)
    assert Move.objects.get(game=game, ply=3).time_left_ms == about(150_000)


def test_a_limit_for_each_move_restarts(ann, bob):
    game = play_moves(new_game(ann, bob, clock="60/move"), OPENING)
    let_time_pass(game, seconds=50)
    assert play_moves(game, "8-11").first_ms == 60_000


def test_a_late_move_is_refused_and_the_flag_stays_fallen(ann, bob):
    game = play_moves(new_game(ann, bob, clock="60/move"), OPENING)
    let_time_pass(game, seconds=61)
    with pytest.raises(Conflict, match="time ran out"):
        play.move(game.pk, ann.pk, game.turn_token, "8-11")
    assert outcome(game) == ("second", "time")
    assert (game.ply, game.first_ms) == (2, 0)


def test_resigning_after_the_opponents_flag_fell_still_wins(ann, bob):
    game = play_moves(new_game(ann, bob, clock="60/move"), OPENING)
    let_time_pass(game, seconds=61)
    with pytest.raises(Conflict):
        play.resign(game.pk, bob.pk)
    assert outcome(game) == ("second", "time")


def test_the_worker_flags_with_nobody_there(ann, bob):
    game = play_moves(new_game(ann, bob, clock="3+0"), OPENING)
    let_time_pass(game, seconds=170)
    assert not expire_next_game()
    let_time_pass(game, seconds=11)
    assert expire_next_game()
    assert outcome(game) == ("second", "time")


def test_lag_is_refunded_up_to_a_second_and_then_from_a_small_quota(ann, bob):
    game = play_moves(new_game(ann, bob, clock="3+0"), OPENING)
    refunds = []
    for mine, theirs in [("8-11", "28-24"), ("4-8", "23-19"), ("9-13", "26-23")]:
        let_time_pass(game, seconds=5)
        before = read(game.pk).game
        after = play.move(game.pk, ann.pk, before.turn_token, mine, thought_ms=0)
        elapsed = (after.now - before.turn_started_at) // timedelta(milliseconds=1)
        refunds.append(after.game.first_ms - (before.first_ms - elapsed))
        play_moves(game, theirs)
    assert refunds == [1000, 1000, 200]


def test_a_stranger_who_never_moves_aborts_the_game(ann, bob):
    game = play_moves(new_game(ann, bob, clock="5+0", strangers=True), "11-15")
    let_time_pass(game, seconds=61)
    assert expire_next_game()
    assert outcome(game) == ("aborted", "no-first-move")


def test_an_abandoned_untimed_game_expires_after_seven_days(ann, bob):
    game = play_moves(new_game(ann, bob), OPENING)
    let_time_pass(game, days=6, hours=23)
    assert not expire_next_game()
    let_time_pass(game, hours=2)
    assert expire_next_game()
    assert outcome(game) == ("aborted", "expired")


def test_a_bot_never_loses_on_time(bob):
    game = play_moves(new_game(bot_player(1), bob, clock="10/move"), OPENING)
    let_time_pass(game, minutes=5)
    assert not expire_next_game()
    assert play_moves(game, "8-11").status == "playing"


@pytest.mark.parametrize("site_is_back", [True, False])
def test_an_outage_is_given_back_before_a_flag_is_judged(ann, bob, site_is_back):
    game = play_moves(new_game(ann, bob, clock="60/move"), OPENING)
    let_time_pass(game, seconds=620)
    site_went_down(seconds_ago=600)
    if site_is_back:
        outages.beat()
    assert expire_next_game()
    assert outcome(game) == ("", "")
    assert read(game.pk).time_left_ms(FIRST) == about(40_000 + outages.RECONNECT_MS)


def test_a_move_after_an_outage_is_charged_only_for_the_time_before_it(ann, bob):
    game = play_moves(new_game(ann, bob, clock="3+0"), OPENING)
    let_time_pass(game, seconds=620)
    site_went_down(seconds_ago=600)
    outages.beat()
    game = play_moves(game, "8-11")
    assert game.first_ms == about(160_000 + outages.RECONNECT_MS)
    let_time_pass(game, seconds=10)
    outages.beat()
    assert read(game.pk).time_left_ms(SECOND) == about(170_000)


def test_an_earlier_outage_is_not_given_to_a_later_game(ann, bob):
    outages.beat()
    Heartbeat.objects.update(downtime_ms=F("downtime_ms") + 600_000)
    game = play_moves(new_game(ann, bob, clock="60/move"), OPENING)
    let_time_pass(game, seconds=61)
    outages.beat()
    assert expire_next_game()
    assert outcome(game) == ("second", "time")


def test_no_flag_falls_until_a_beat_shows_that_the_site_was_up(ann, bob):
    game = play_moves(new_game(ann, bob, clock="60/move"), OPENING)
    site_went_down(seconds_ago=0.2)
    let_time_pass(game, seconds=60)
    expire_next_game()
    assert outcome(game) == ("", "")
    let_time_pass(game, seconds=10)
    outages.beat()
    assert expire_next_game()
    assert outcome(game) == ("second", "time")
