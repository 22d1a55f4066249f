from datetime import timedelta

from django.db.models import F

from games.models import Game
from games.work import expire_next_game
from rooms.models import Room
from rooms.play.closure import expire_next_room
from tests.cast import board_in, let_time_pass, new_room, play_moves


def days_pass(room, days):
    passed = timedelta(days=days)
    let_time_pass(room.game, days=days)
    Game.objects.update(finished_at=F("finished_at") - passed)
    Room.objects.update(expires_at=F("expires_at") - passed)
    while expire_next_game() or expire_next_room():
        pass
    return Room.objects.get()


def test_a_room_that_nobody_joins_expires_after_seven_days(ann, client):
    room = new_room(ann)
    assert not days_pass(room, 6.9).is_closed
    assert days_pass(room, 0.2).closure == "expired"
    board = board_in(client.get(room.get_absolute_url()).text)
    assert (board["result"], board["reason"]) == ("aborted", "expired")
    answer = client.post("/join/", {"code": room.code, "name": "Bob"})
    assert answer.status_code == 409
    assert "expired" in answer.text


def test_moves_keep_a_room_open_and_abandoning_the_game_closes_it(ann, bob):
    room = new_room(ann, bob)
    for path in ("11-15", "24-20"):
        assert not days_pass(room, 6).is_closed
        play_moves(room.game, path)
    assert not days_pass(room, 6).is_closed
    assert days_pass(room, 2).is_closed


def test_an_expired_room_keeps_its_finished_game(ann, bob):
    room = new_room(ann, bob, fen="B:W18:B14")
    days_pass(room, 5)
    play_moves(room.game, "14x23")
    assert not days_pass(room, 5).is_closed
    assert days_pass(room, 3).is_closed
    assert Game.objects.get().result == "first"
