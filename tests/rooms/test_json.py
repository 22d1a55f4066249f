"""A room's board as JSON."""

import pytest
from django.test import Client

from games import play
from tests.cast import board_in, client_of, new_room, play_moves

pytestmark = pytest.mark.django_db


def board_for(client, room):
    response = client.get(room.get_absolute_url(), headers={"Accept": "application/json"})
    assert response["Content-Type"] == "application/json"
    return response.json()


def test_the_player_to_move_gets_what_the_page_shows(ann, bob):
    room = new_room(ann, bob)
    game = play_moves(room.game, "11-15 22-18")
    page = board_in(client_of(ann).get(room.get_absolute_url()).text)
    assert board_for(client_of(ann), room) == {
        "game": game.public_id,
        "variant": "american",
        "fen": page["fen"],
        "ply": 2,
        "turn": page["turn"],
        "side": "first",
        "status": "playing",
        "result": None,
        "reason": None,
        "legal": ["15x22"],
        "moves": ["11-15", "22-18"],
    }


def test_nobody_else_is_given_moves_to_play(ann, bob):
    room = new_room(ann, bob)
    others = [board_for(client, room) for client in (client_of(bob), Client())]
    assert [(each["side"], each["legal"]) for each in others] == [("second", []), ("none", [])]


def test_a_finished_game_gives_its_result_in_codes(ann, bob):
    room = new_room(ann, bob)
    play.resign(play_moves(room.game, "11-15 24-20").pk, ann.pk)
    board = board_for(client_of(ann), room)
    told = [board[name] for name in ("status", "result", "reason", "legal")]
    assert told == ["over", "second", "resignation", []]


@pytest.mark.parametrize("accept", ["*/*", "text/html,application/xhtml+xml,*/*;q=0.8", ""])
def test_anything_else_gets_the_page(client, ann, bob, accept):
    response = client.get(new_room(ann, bob).get_absolute_url(), headers={"Accept": accept})
    assert board_in(response.text)["status"] == "playing"
