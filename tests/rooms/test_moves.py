import pytest
from django.test import Client

from tests.cast import board_in, client_of, guest, new_room


def send(client, room, move, turn=None):
    turn = room.game.turn_token if turn is None else turn
    return client.post(f"/r/{room.code}/move/", {"turn": turn, "move": move})


def test_a_move_is_answered_with_the_board(ann, bob):
    answer = send(client_of(ann), new_room(ann, bob), "11-15")
    board = board_in(answer.text)
    assert (answer.status_code, board["ply"], board["side"]) == (200, "1", "first")


@pytest.mark.parametrize(
    ("who", "move", "turn", "status", "reason"),
    [
        ("nobody", "2x9x18", None, 403, "joined a game"),
        ("stranger", "2x9x18", None, 403, "no seat"),
        ("second", "32-27", None, 403, "not your turn"),
        ("first", "2x9x18", "old", 409, "board has changed"),
        ("first", "2x9", None, 422, "keep jumping"),
        ("first", "2x18", None, 422, "2x9x18 or 2x11x18"),
        ("first", "<b>", None, 422, "&lt;b&gt;"),
        ("first", "", None, 422, "not a move"),
        ("first", "9" * 100_000, None, 422, "not a move"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_refused_move_gets_its_status_and_reason(ann, bob, who, move, turn, status, reason):
    room = new_room(ann, bob, fen="B:W6,7,14,15,32:B2")
    players = {"first": ann, "second": bob, "stranger": guest("Cy")}
    answer = send(client_of(players[who]) if who in players else Client(), room, move, turn)
    assert answer.status_code == status
    assert reason in answer.text
    assert not room.game.moves.exists()


def test_a_move_in_a_finished_game_is_a_conflict(ann, bob):
    room, client = new_room(ann, bob), client_of(ann)
    client.post(f"/r/{room.code}/resign/")
    assert send(client, room, "11-15").status_code == 409
