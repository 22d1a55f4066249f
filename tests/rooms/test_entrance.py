import pytest
from django.test import Client

from games.lib.refusals import Conflict
from games.models import Game, Seat
from games.players.models import Player
from rooms import codes
from rooms.models import Room
from rooms.pages.your_games import rooms_in_progress
from rooms.play import seats
from tests.cast import board_in, client_of, guest, new_room, play_moves

pytestmark = pytest.mark.django_db


def create(client, **fields):
    return client.post("/rooms/", {"name": "Ann", **fields}, follow=True)


def test_a_name_is_enough_to_open_a_room(client):
    page = create(client)
    assert page.redirect_chain == [(Room.objects.get().get_absolute_url(), 302)]
    assert board_in(page.text)["status"] == "waiting"
    assert client.cookies["crownhead_session"]["max-age"] >= 365 * 24 * 3600


def test_the_same_cookie_is_the_same_player(client):
    create(client)
    create(client, name="")
    create(client, name="Annie")
    assert [player.name for player in Player.objects.all()] == ["Annie"]


@pytest.mark.parametrize(
    ("fields", "clock"),
    [
        ({}, "none"),
        ({"variant": "american-quick"}, "60/move"),
        ({"clock": "5+3"}, "5+3"),
        ({"clock": "10+0", "increment": "5"}, "10+5"),
        ({"clock": "none", "increment": "5"}, "none"),
        ({"clock": "600/move"}, "600/move"),
    ],
)
def test_the_clock_is_as_chosen_or_usual_for_the_rule_set(client, fields, clock):
    create(client, **fields)
    assert Game.objects.get().clock == clock


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": " "}, "name"),
        ({"name": "x" * 25}, "24"),
        ({"name": "A\x00"}, "control"),
        ({"variant": "frisian"}, "no rule set"),
        ({"variant": "a\x00"}, "Null characters"),
        ({"clock": "5/move"}, "10 to 600"),
        ({"clock": "soon"}, "not a clock"),
        ({"clock": "5+0", "increment": "-1"}, "not a clock"),
        ({"side": "left"}, "not a side"),
        ({"opponent": "bot-9"}, "not an opponent"),
        ({"opponent": "local", "side": "none"}, "Take a side"),
        ({"fen": "B:W45:B1"}, "no square 45"),
        ({"fen": "B:W1,1:B5"}, "two pieces"),
        ({"fen": "W:W3:B20", "variant": "international"}, "crowning row"),
        ({"fen": "B:W32:B1", "rated": "on"}, "rated game"),
    ],
)
def test_a_bad_field_is_named_and_creates_nothing(client, fields, reason):
    answer = create(client, **fields)
    assert answer.status_code == 422
    assert reason in answer.text
    assert not Player.objects.exists()
    assert not Game.objects.exists()


def test_a_refused_form_keeps_what_was_typed(client):
    answer = create(client, name="Zoë", fen="B:W45:B1")
    assert 'value="Zoë"' in answer.text
    assert "B:W45:B1" in answer.text


def test_free_capture_is_only_for_a_rule_set_that_offers_it(client):
    create(client, variant="nigerian", free_capture="on")
    create(client, variant="international", free_capture="on")
    assert [game.rules.free_capture for game in Game.objects.order_by("pk")] == [True, False]


def test_sides_are_drawn_at_random(client):
    for _ in range(30):
        client.post("/rooms/", {"name": "Ann"})
    assert set(Seat.objects.values_list("side", flat=True)) == {"first", "second"}


def test_a_host_can_seat_two_others_and_a_third_watches(client):
    create(client, side="none")
    code = Room.objects.get().code
    boards = [
        board_in(Client().post("/join/", {"code": code, "name": name}, follow=True).text)
        for name in ("Bob", "Cy", "Di")
    ]
    assert [(board["side"], board["status"]) for board in boards] == [
        ("first", "waiting"),
        ("second", "playing"),
        ("none", "playing"),
    ]
    assert board_in(client.get(f"/r/{code}/").text)["side"] == "none"


def test_nobody_takes_both_seats_by_joining_their_own_room(client):
    create(client)
    client.post("/join/", {"code": Room.objects.get().code, "name": "Ann"})
    assert Seat.objects.count() == 1


def test_looking_at_a_room_takes_no_seat_and_makes_no_player(client):
    room = new_room(guest())
    assert board_in(client.get(room.get_absolute_url()).text)["side"] == "none"
    assert (Seat.objects.count(), Player.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    "typed",
    [
        " ab3-k9x ",
        "AB3 K9X",
        "ab3–k9x",
        "https://example.org/r/AB3K9X/?a=1",
        "Play me! x.org/r/ab3k9x",
    ],
)
def test_a_code_may_be_typed_loosely_or_pasted_as_a_link(client, typed):
    Room.objects.filter(pk=new_room(guest()).pk).update(code="AB3K9X")
    assert client.post("/join/", {"code": typed, "name": "Bob"}).url == "/r/AB3K9X/"
    assert Seat.objects.count() == 2


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "Type the room"),
        ("AB3", "not a room code"),
        ("\x00", "not a room code"),
        ("222222", "No room"),
    ],
)
def test_a_wrong_code_is_explained_and_makes_no_player(client, typed, reason):
    answer = client.post("/join/", {"code": typed, "name": "Bob"})
    assert answer.status_code == 404
    assert reason in answer.text
    assert not Player.objects.exists()


def test_codes_have_no_look_alike_characters():
    assert not set("0O1IL5S2Z8") & set("".join(codes.new_code() for _ in range(300)))


def test_a_code_that_is_taken_is_drawn_again(monkeypatch):
    drawn = iter(["AAAAAA", "AAAAAA", "BBBBBB"])
    monkeypatch.setattr(codes, "get_random_string", lambda *_: next(drawn))
    assert [new_room(guest()).code for _ in range(2)] == ["AAAAAA", "BBBBBB"]


def test_home_lists_games_in_progress_with_my_turn_first():
    ann, bob = guest("Ann"), guest("Bob")
    mine, theirs, waiting = new_room(ann, bob), new_room(ann, bob), new_room(ann)
    play_moves(theirs.game, "11-15")
    finished = new_room(ann, bob, fen="B:W18:B14")
    play_moves(finished.game, "14x23")
    assert [item.code for item in rooms_in_progress(ann)] == [mine.code, theirs.code, waiting.code]
    home = client_of(ann).get("/").text
    assert mine.get_absolute_url() in home
    assert finished.code not in home


def test_a_post_without_the_csrf_token_is_refused():
    assert Client(enforce_csrf_checks=True).post("/rooms/", {"name": "Ann"}).status_code == 403
    assert not Room.objects.exists()


def test_pages_carry_a_strict_content_security_policy(client):
    policy = create(client)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_player_who_was_deleted_meanwhile_gets_no_seat():
    room, bob = new_room(guest()), guest("Bob")
    Player.objects.filter(pk=bob.pk).update(kind=Player.Kind.FORMER)
    for attempt in (lambda: seats.join(room.pk, bob), lambda: new_room(bob)):
        with pytest.raises(Conflict, match="merged or deleted"):
            attempt()
    assert not bob.seats.exists()


def test_a_name_refused_on_the_practice_page_keeps_the_chosen_bot(client):
    answer = create(client, name="x" * 25, opponent="bot-7", clock="5+0", from_practice="1")
    assert answer.status_code == 422
    assert 'value="bot-7" checked' in answer.text
    assert 'value="5+0" checked' in answer.text
    assert "at most 24" in answer.text


@pytest.mark.parametrize("no", ["0", "false", "off", "No"])
def test_an_option_that_a_script_turns_off_stays_off(db, client, no):
    client.post("/rooms/", {"name": "Ann", "public": no, "rated": no})
    room = Room.objects.get()
    assert (room.public, room.game.rated) == (False, False)
