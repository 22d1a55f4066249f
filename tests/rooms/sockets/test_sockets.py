"""Room sockets, through daphne, Redis and Postgres."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.lib import broadcast
from games.players.models import Player
from rooms.models import Member, Room
from tests.cast import eventually, next_board, next_text
from tests.notices import notify
from tests.rooms.sockets.party import Party, send_move


@pytest.fixture
def party(site):
    return Party.on(site)


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        next_text(socket, "nothing says this")
    return closed.value.rcvd.code


def test_a_move_reaches_each_socket_from_its_own_point_of_view(site, party):
    with (
        party.socket(party.ann) as ann,
        party.socket(party.bob) as bob,
        party.socket(site.visitor()) as watcher,
    ):
        boards = [next_board(socket) for socket in (ann, bob, watcher)]
        send_move(ann, boards[0], "11-15")
        boards = [next_board(socket, ply=1) for socket in (ann, bob, watcher)]
    assert [board["side"] for board in boards] == ["first", "second", "none"]
    assert [bool(board.get("legal")) for board in boards] == [False, True, False]


def test_a_double_tap_from_two_tabs_stores_one_move_and_answers_both(party):
    with party.socket(party.ann) as one, party.socket(party.ann) as two:
        board = next_board(one)
        next_board(two)
        for socket in (one, two):
            send_move(socket, board, "11-15")
        for socket in (one, two):
            next_board(socket, ply=1)
        send_move(one, board, "11-15")
        assert next_board(one)["ply"] == "1"
    assert party.board()["ply"] == "1"


def test_bad_messages_are_answered_and_the_socket_plays_on(party):
    with party.socket(party.ann) as ann:
        board = next_board(ann)
        for message, reason in [
            ("not json", "must be JSON"),
            (b"\x00\x01", "must be JSON"),
            ("[]", "must be JSON"),
            ("[" * 1900, "must be JSON"),
            ("{}", "needs a turn and a move"),
            ('{"turn": 1, "move": []}', "must both be text"),
            ('{"turn": "x", "move": "11-15"}', "board has changed"),
            (f'{{"turn": "{board["turn"]}", "move": "\\ud800"}}', "not a move"),
            (f'{{"turn": "{board["turn"]}", "move": "11-18"}}', 'data-code="422"'),
            (" " * 3000, "at most 2,000"),
        ]:
            ann.send(message)
            assert reason in next_text(ann, 'id="refusal"')
        send_move(ann, board, "11-15")
        assert next_board(ann, ply=1)


def test_a_huge_message_closes_the_socket_as_too_big(party):
    with party.socket(party.ann) as ann:
        ann.send("x" * 20_000)
        assert close_code(ann) == 1009


def test_what_the_server_sends_may_be_longer_than_what_it_accepts(party):
    for _ in range(6):
        party.post(party.ann, "chat", text="王" * 300)
    with party.socket(party.bob) as bob:
        assert len(next_text(bob, "王").encode()) > 4096


def test_a_spectators_socket_cannot_move(site, party):
    with party.socket(site.visitor()) as watcher:
        send_move(watcher, next_board(watcher), "11-15")
        assert "no seat" in next_text(watcher, 'id="refusal"')
    assert party.board()["ply"] == "0"


@pytest.mark.parametrize("origin", ["https://evil.example", "http://127.0.0.1:1", "null", None])
def test_a_socket_from_another_origin_is_refused(party, origin):
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        party.socket(party.ann, origin=origin)


@pytest.mark.parametrize("path", ["/ws/r/222222/", "/ws/r/%00/", "/ws/elsewhere"])
def test_a_socket_to_no_room_is_told_so(site, path):
    with site.visitor().socket(path) as socket:
        assert 'data-code="404"' in socket.recv(timeout=10)
        assert close_code(socket) == 4404


def test_a_socket_follows_its_room_into_the_rematch(party):
    with party.socket(party.ann) as ann, party.socket(party.bob) as bob:
        party.post(party.ann, "resign")
        old = next_board(bob, status="over")
        party.post(party.ann, "rematch")
        party.post(party.bob, "rematch")
        board = next_board(bob, status="playing")
        assert (board["side"], board["game"] != old["game"]) == ("first", True)
        send_move(bob, board, "11-15")
        assert next_board(ann, game=board["game"], ply=1)["side"] == "second"


def test_a_change_that_was_never_published_is_healed(site, party):
    with party.socket(party.ann) as ann:
        board = next_board(ann)
        site.sql(
            "UPDATE games_game SET version = version + 1, turn = 7 WHERE public_id = %s",
            [board["game"]],
        )
        assert next_board(ann, turn=f"{board['game']}-7")


def test_presence_follows_the_sockets(site, site_db, party):
    room = Room.objects.filter(code=party.code)
    here = Member.objects.filter(room__code=party.code, away_since=None)
    with party.socket(party.ann), party.socket(party.ann):
        with party.socket(party.bob), party.socket(site.visitor()), party.socket(site.visitor()):
            eventually(lambda: here.count() == 2 and room.get().spectators == 2)
        eventually(lambda: here.count() == 1 and room.get().spectators == 0)
        assert here.get().player.name == "Ann"


def test_the_hosts_controls_put_open_sockets_out(site, party):
    with party.socket(site.visitor()) as watcher, party.socket(party.ann) as ann:
        next_board(watcher)
        party.post(party.ann, "spectators/close")
        assert "closed this room" in next_text(watcher, 'id="refusal"')
        assert close_code(watcher) == 4403
        ann.send('{"ping": true}')
        assert next_text(ann, 'id="pong"')


def test_a_notice_and_a_sign_out_reach_the_players_socket(site_db, party):
    bob = Player.objects.get(memberships__room__code=party.code, name="Bob")
    with party.socket(party.bob) as socket:
        next_board(socket)
        notify(bob.pk, "Hello")
        assert "/notices/" in next_text(socket, 'id="notice-fetcher"')
        broadcast.signed_out(bob.pk)
        assert close_code(socket) == 1012
