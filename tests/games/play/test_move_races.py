"""A move is judged with no lock held. Whatever happens before it is stored must still count."""

import time

import pytest
from django.db.models import F
from django.utils import timezone

from games import play
from games.lib.refusals import Conflict, Forbidden
from games.models import Heartbeat, Move, Seat, Stall
from games.play import table
from games.play.live import MILLISECOND, read
from games.players.bans import Banned
from games.players.models import FOR_GOOD, Player
from games.rules.sides import SECOND
from tests.cast import guest, let_time_pass, new_game, play_moves
from tests.games.play.test_clocks import about


@pytest.fixture
def game(ann, bob):
    """Ann has had the move for 30 s of her 180."""
    later = timezone.now() + 600_000 * MILLISECOND
    Heartbeat.objects.create(pk=1, beat_at=later, back_at=timezone.now())
    game = play_moves(new_game(ann, bob, clock="3+0"), "11-15 24-20")
    let_time_pass(game, seconds=30)
    game.refresh_from_db()
    return game


@pytest.fixture
def move_while(game, ann, monkeypatch):
    def move(happening):
        # So that a slow machine cannot send the move the locked way for that reason.
        monkeypatch.setattr(table, "FRESH_FOR", 60_000 * MILLISECOND)
        save = table.save_if_unchanged

        def save_late(*arguments):
            monkeypatch.setattr(table, "save_if_unchanged", save)
            happening()
            return save(*arguments)

        monkeypatch.setattr(table, "save_if_unchanged", save_late)
        return play.move(game.pk, ann.pk, game.turn_token, "8-11").game

    return move


def third_moves(game):
    return list(Move.objects.filter(game=game, ply=3).values_list("path", "turn"))


def test_the_same_move_from_another_tab_is_stored_once(game, move_while):
    assert move_while(lambda: play_moves(game, "8-11")).ply == 3
    assert third_moves(game) == [("8-11", 2)]


def test_another_move_from_another_tab_wins(game, move_while):
    with pytest.raises(Conflict, match="board has changed"):
        move_while(lambda: play_moves(game, "9-13"))
    assert third_moves(game) == [("9-13", 2)]


def test_a_resignation_stands(game, bob, move_while):
    with pytest.raises(Conflict, match="is over"):
        move_while(lambda: play.resign(game.pk, bob.pk))
    assert (read(game.pk).game.reason, third_moves(game)) == ("resignation", [])


def test_the_movers_own_draw_offer_is_kept(game, ann, move_while):
    assert move_while(lambda: play.offer_draw(game.pk, ann.pk)).draw_offer == "first"


def test_a_ban_stops_the_move(game, ann, move_while):
    with pytest.raises(Banned):
        move_while(lambda: Player.objects.filter(pk=ann.pk).update(banned_until=FOR_GOOD))
    assert third_moves(game) == []


def test_a_seat_that_was_handed_over_is_no_longer_the_movers(game, ann, move_while):
    with pytest.raises(Forbidden, match="no seat"):
        move_while(lambda: play.hand_over(game.pk, ann.pk, guest().pk))
    assert third_moves(game) == []


def test_excused_time_is_given_back(game, ann, move_while):
    seat = Seat.objects.filter(game=game, player=ann)
    after = move_while(lambda: seat.update(excused_turn=game.turn, excused_ms=20_000))
    assert after.first_ms == about(170_000)


def test_a_pause_that_is_excused_is_not_given_back_twice(game, ann, move_while):
    def pause():
        let_time_pass(game, seconds=20)
        Seat.objects.filter(game=game, player=ann).update(excused_turn=game.turn, excused_ms=20_000)

    assert move_while(pause).first_ms == about(150_000)


def test_no_flag_falls_on_a_move_that_is_still_being_stored(game, move_while, monkeypatch):
    def deadline_passes():
        let_time_pass(game, seconds=151)
        assert not play.expire(game.pk)

    monkeypatch.setattr("games.play.live.FRESH_FOR", 60_000 * MILLISECOND)
    assert move_while(deadline_passes).ply == 3


def test_an_outage_is_given_back_to_the_mover(game, move_while):
    after = move_while(lambda: Heartbeat.objects.update(downtime_ms=F("downtime_ms") + 20_000))
    assert (after.first_ms, read(game.pk).time_left_ms(SECOND)) == (about(170_000), about(180_000))


def test_a_stopped_clock_stays_stopped(game, move_while):
    stall = Stall(
        game=game, turn_started_at=game.turn_started_at, spent_ms=10_000, due_at=timezone.now()
    )
    assert move_while(stall.save).first_ms == about(173_000)


def test_a_process_that_pauses_in_mid_move_charges_neither_player(game, ann, monkeypatch):
    save, read_at = table.save_if_unchanged, []

    def save_late(live, played):
        read_at.append(live.now)
        time.sleep(table.FRESH_FOR.total_seconds())
        return save(live, played)

    monkeypatch.setattr(table, "save_if_unchanged", save_late)
    after = play.move(game.pk, ann.pk, game.turn_token, "8-11").game
    assert after.first_ms == 180_000 - (read_at[0] - game.turn_started_at) // MILLISECOND
    assert after.turn_started_at >= read_at[0] + table.FRESH_FOR
