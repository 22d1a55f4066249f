"""Requests that arrive together, through real processes."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.cast import board_in, eventually
from tests.rooms.sockets.party import Party


def together(*calls):
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def test_a_race_for_the_last_seat_seats_one(site):
    code = site.visitor().post("/rooms/", name="Ann", side="first").url.split("/")[-2]
    rivals = [site.visitor() for _ in range(8)]
    for rival in rivals:
        rival.get("/")
    pages = together(*(lambda r=rival: r.post("/join/", code=code, name="Bob") for rival in rivals))
    assert sorted(board_in(page.text)["side"] for page in pages) == ["none"] * 7 + ["second"]


def test_both_asking_for_a_rematch_at_once_makes_one_game(site):
    party = Party.on(site)
    party.post(party.ann, "resign")
    people = [party.ann, party.bob] * 2
    answers = together(*(lambda p=person: party.post(p, "rematch") for person in people))
    assert {answer.status_code for answer in answers} == {302}
    games = (
        "SELECT count(*) FROM rooms_room_games JOIN rooms_room r ON r.id = room_id WHERE code = %s"
    )
    assert site.sql(games, [party.code]) == [(2,)]
    assert party.board(party.bob)["side"] == "first"


@pytest.mark.parametrize("flag_falls_in_ms", [-300, 0, 10, 20, 40, 80, 5000])
def test_a_move_a_resignation_and_a_flag_that_race_give_one_result(site, flag_falls_in_ms):
    party = Party.on(site, clock="60/move", fen="B:W23:B10")
    board = party.play("10-14 23-18")
    site.sql(
        """UPDATE games_game SET deadline_at = clock_timestamp() + %(ms)s * interval '1 ms',
        turn_started_at = clock_timestamp() + %(ms)s * interval '1 ms' - interval '60 s'
        WHERE public_id = %(game)s""",
        {"ms": flag_falls_in_ms, "game": board["game"]},
    )
    move, resignation = together(
        lambda: party.post(party.ann, "move", turn=board["turn"], move="14x23"),
        lambda: party.post(party.ann, "resign"),
    )
    end = party.board()
    story = (move.status_code, resignation.status_code, end["result"], end["reason"], end["ply"])
    assert story in {
        (200, 409, "first", "no-pieces", "3"),
        (409, 302, "second", "resignation", "2"),
        (409, 409, "second", "time", "2"),
    }
    moves = (
        "SELECT count(*) FROM games_move JOIN games_game g ON g.id = game_id WHERE public_id = %s"
    )
    assert site.sql(moves, [board["game"]]) == [(int(end["ply"]),)]


def test_the_flag_falls_with_both_tabs_closed(site):
    board = Party.on(site, clock="10/move").play("11-15 24-20")
    site.sql(
        """UPDATE games_game SET turn_started_at = turn_started_at - interval '9.5 s',
        deadline_at = deadline_at - interval '9.5 s' WHERE public_id = %s""",
        [board["game"]],
    )
    ending = "SELECT result, reason, settled_at IS NOT NULL FROM games_game WHERE public_id = %s"
    eventually(lambda: site.sql(ending, [board["game"]]) == [("second", "time", True)])
