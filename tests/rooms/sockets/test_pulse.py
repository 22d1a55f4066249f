"""What a late web process gives back. `tests/faults/test_lost_process.py` has real ones."""

import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from games import play
from games.models import Heartbeat
from games.play import outages
from games.play.live import read
from games.rules.sides import FIRST, SECOND
from rooms.models import Presence, WebProcess
from rooms.sockets import presence, pulse
from tests.cast import let_time_pass, new_room, play_moves
from tests.games.play.test_clocks import about


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


@pytest.fixture
def room(ann, bob):
    """Ann has had the move for 30 s of her 60."""
    Heartbeat.objects.create(pk=1, beat_at=ago(-60), back_at=ago(600))
    room = new_room(ann, bob, clock="60/move")
    let_time_pass(play_moves(room.game, "11-15 24-20"), seconds=30)
    return room


def held_by(room, *players, silent_for, pk=None):
    process = WebProcess.objects.create(pk=pk or uuid.uuid4(), seen_at=ago(silent_for))
    ids = [player.pk for player in players]
    Presence.objects.create(process=process, room=room, player_ids=ids, nameless=0)


def left(room, side=FIRST):
    return read(room.game_id).time_left_ms(side)


def test_a_silence_is_given_back_once_and_to_that_turn_alone(room, ann, bob):
    held_by(room, ann, bob, silent_for=10)
    for _ in range(3):
        pulse.excuse_late_processes()
    assert left(room) == about(39_800)
    let_time_pass(play_moves(room.game, "8-11"), seconds=20)
    assert left(room, SECOND) == about(40_000)


def test_a_process_that_was_behind_gives_the_time_back_as_it_catches_up(room, ann):
    held_by(room, ann, silent_for=3, pk=pulse.PROCESS_ID)
    assert pulse.report_alive()
    assert left(room) == about(32_800)


def test_any_process_gives_back_what_another_has_lost(room, ann):
    held_by(room, ann, silent_for=10)
    pulse.report_alive()
    assert left(room) == about(39_800)


def test_the_opponent_cannot_flag_a_player_before_a_silence_has_been_counted(room, ann, bob):
    held_by(room, ann, silent_for=10)
    let_time_pass(room.game, seconds=31)
    assert play.offer_draw(room.game_id, bob.pk).game.status == "playing"
    pulse.excuse_late_processes()
    assert left(room) == about(8800)


def test_the_opponents_lost_process_gives_nothing(room, bob):
    held_by(room, bob, silent_for=10)
    pulse.excuse_late_processes()
    assert left(room) == about(30_000)


def test_an_outage_of_the_whole_site_is_not_given_back_twice(room, ann):
    held_by(room, ann, silent_for=10)
    Heartbeat.objects.update(beat_at=ago(10))
    outages.beat()
    pulse.excuse_late_processes()
    assert left(room) == about(40_000 + outages.RECONNECT_MS)


def test_no_flag_falls_before_a_silence_has_been_counted(room, ann):
    held_by(room, ann, silent_for=10)
    let_time_pass(room.game, seconds=31)
    assert not play.expire(room.game_id)
    pulse.excuse_late_processes()
    assert play.expire(room.game_id)
    assert left(room) == about(8800)


def test_the_clock_runs_again_once_the_process_is_taken_for_dead(room, ann):
    held_by(room, ann, silent_for=presence.DEAD_AFTER.seconds + 1)
    presence.sweep_dead_processes()
    pulse.excuse_late_processes()
    assert left(room) == about(30_000)
