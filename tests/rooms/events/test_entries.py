"""Making an event, getting into it, and what its players see."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games import play
from games.players import blocks
from games.players.models import Block, Player
from rooms.events.models import Entrant, Event
from tests.cast import client_of, guest, let_time_pass, play_moves
from tests.rooms.events.support import Night, let_the_worker_catch_up

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"format": "ladder"}, "Choose a format"),
        ({"rounds": "0"}, "from 1 to 20"),
        ({"rounds": "many"}, "from 1 to 20"),
        ({"variant": "chess"}, "chess"),
        ({"clock": "15d/move"}, "14"),
        ({"variant": "international", "ballots": "on"}, "American"),
        ({"title": "x" * 61}, "at most 60"),
        ({"title": "a\0b"}, "haracters"),
        ({"title": "Shit club"}, "Children"),
        ({"name": ""}, "Type a name"),
    ],
)
def test_a_bad_field_is_named_and_nothing_is_made(client, fields, why):
    answer = client.post("/events/", {"name": "Ms Obi", "title": "Kept", **fields})
    assert answer.status_code == 422
    assert why in answer.text
    assert "title" in fields or 'value="Kept"' in answer.text
    assert not Event.objects.exists()


def test_one_press_makes_one_event_whose_organiser_is_not_in_it():
    desk, fields = client_of(guest()), {"title": "<b>x</b>", "press": "1"}
    desk.get("/events/")
    (url,) = {desk.post("/events/", fields).url for _ in range(2)}
    assert "<b>x</b>" not in desk.get(url).text
    assert not Entrant.objects.exists()
    assert url in desk.get("/").text


def test_the_code_box_at_home_takes_an_events_code_or_link():
    night = Night(0)
    code = night.event.code
    misread = code.replace("S", "5").replace("Z", "2")
    for typed in (f" {code[:3].lower()}-{code[3:]} ", f"https://x.example{night.url}", misread):
        assert Client().post("/join/", {"code": typed, "name": "Sam"}).url == night.url
    assert list(night.points()) == ["Sam", "Sam (2)", "Sam (3)"]
    refused = Client().post("/join/", {"code": code, "name": "Moderator"})
    assert (refused.status_code, 'value="Moderator"' in refused.text) == (422, True)


def test_looking_enters_nobody_and_entering_twice_enters_once(client):
    night = Night(1)
    assert client.get(night.url).status_code == 200
    assert client.get(f"{night.url}play/").url == night.url
    night.post("Ann", "join")
    assert list(night.points()) == ["Ann"]
    night.post("Ann", "leave")
    assert night.points() == {}
    assert client.get("/e/SSSSSS/").status_code == 404


@pytest.mark.parametrize(
    ("fields", "players", "action", "why"),
    [
        ({}, 2, "lock", "locked"),
        ({"format": "knockout"}, 2, "start", "has started"),
        ({"format": "round-robin"}, 20, "unlock", "full, with 20"),
        ({"rounds": 1}, 2, "start", "last round"),
        ({}, 2, "end", "is over"),
    ],
)
def test_someone_who_cannot_enter_is_told_why(client, fields, players, action, why):
    night = Night(players, **fields)
    night.organise(action)
    answer = client.post(f"{night.url}join/", {"name": "Late"})
    assert (answer.status_code, why in answer.text) == (409, True)
    assert not Player.objects.filter(name="Late").exists()


def test_a_late_arrival_plays_next_and_whoever_sits_out_or_leaves_keeps_their_points():
    night = Night(4, rounds=4)
    night.start()
    night.join("Zed")
    assert night.room_of("Zed") is None
    night.finish_round()
    night.post("Ann", "sit-out")
    night.post("Bob", "leave")
    night.organise("lock")
    night.start()
    assert {game[side] for game in night.games() for side in ("first", "second")} == {
        *("Cy", "Di", "Zed", None)
    }
    assert "You are sitting out" in night.page("Ann")
    night.finish_round()
    night.post("Ann", "join")
    night.post("Bob", "join")
    night.start()
    assert night.room_of("Ann")
    assert night.room_of("Bob")
    assert (night.points()["Ann"], night.points()["Bob"]) == (1, 1)


def test_leaving_during_a_game_loses_it():
    night = Night(2)
    night.start()
    night.post("Ann", "leave")
    assert night.points() == {"Bob": 1, "Ann": 0}


@pytest.mark.parametrize(("came", "result"), [(True, "second"), (False, "none")])
def test_whoever_never_moves_forfeits_and_is_left_out_until_they_return(came, result):
    night = Night(4)
    night.start()
    game = night.games()[0]
    absent, other = game["first"], game["second"]
    if came:
        night.clients[other].get(f"/r/{game['room']}/")
    stored = night.event.pairings.get(pk=game["id"]).game
    let_time_pass(stored, seconds=121)
    play.expire(stored.pk)
    let_the_worker_catch_up()
    assert night.games()[0]["result"] == result
    assert "within 2 minutes" in night.page(absent)
    assert "You forfeited your game" in night.page(absent)
    assert ("You forfeited your game" in night.page(other)) is not came
    night.finish_round()
    night.post(other, "join")
    night.start()
    assert night.room_of(absent) is None
    night.finish_round()
    night.post(absent, "join")
    night.start()
    assert night.room_of(absent)


def test_the_room_shows_the_event_and_its_names_and_has_no_takeback_or_rematch():
    night = Night(2, rounds=2)
    night.organise(f"entrants/{night.key_of('Bob')}", name="Ann")
    night.start()
    room, ann = night.room_of("Ann"), night.clients["Ann"]
    url = room.get_absolute_url()
    play_moves(room.game, "11-15 24-20")
    page = ann.get(url).text
    for shown in ("Class 4", "Round 1 of 2", "Ann (2)", f'href="{night.url}"'):
        assert shown in page
    assert 'id="takeback"' not in page
    assert ann.post(f"{url}takeback/").status_code == 403
    ann.post(f"{url}resign/")
    assert ann.post(f"{url}rematch/").status_code == 409
    page = ann.get(url).text
    assert 'id="rematch"' not in page
    assert f"{night.url}#games" in page


def test_a_room_that_polls_calls_its_player_to_the_next_round():
    night = Night(4)
    night.start()
    old = night.room_of("Ann").get_absolute_url()
    night.finish_round()
    night.start()
    polled = night.clients["Ann"].get(old, headers={"HX-Request": "true"}).text
    assert f'data-called-to="{night.room_of("Ann").get_absolute_url()}"' in polled


def test_a_pairing_overrides_a_block_but_has_no_chat():
    night = Night(2)
    blocks.add(night.players["Ann"], night.players["Bob"], Block.Kind.BLOCK)
    night.start()
    for name in ("Ann", "Bob"):
        answer = night.act(name, "chat", text="Hello!")
        assert (answer.status_code, "Chat is off in this room." in answer.text) == (403, True)
    blocks.undo(night.players["Ann"], night.players["Bob"].public_id)
    assert night.act("Bob", "chat", text="Hello!").status_code == 302


def test_forty_phones_behind_one_address_meet_no_limit(settings):
    settings.RATE_LIMITS = True
    night, phones = Night(0), [Client() for _ in range(40)]
    code = night.event.code
    for phone in phones:
        assert phone.post("/join/", {"code": "AAAAAA", "name": "Sam"}).status_code == 404
        assert phone.post("/join/", {"code": code, "name": "Sam"}).url == night.url
    night.start()
    for phone in phones:
        room = phone.get(f"{night.url}play/").url
        assert phone.post(f"{room}chat/", {"text": "Hi"}).status_code == 302


@pytest.mark.parametrize("format_", ["swiss", "knockout", "round-robin"])
def test_no_pages_queries_grow_with_the_field(format_):
    def queries(players):
        night, counts = Night(players, format=format_), []
        with CaptureQueriesContext(connection) as made:
            night.start()
        counts.append(len(made))
        for name, path in (("Ann", ""), (None, ""), ("Ann", "results/"), (None, "screen/")):
            with CaptureQueriesContext(connection) as made:
                night.page(name, path)
            counts.append(len(made))
        return counts

    assert queries(4) == queries(16)
