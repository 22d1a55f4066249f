import pytest
from django.test import Client

from games.models import Game
from games.players import limits
from games.players.models import Player
from rooms.lobby.quick.models import Ticket
from rooms.lobby.quick.pools import POOLS
from rooms.models import Room
from tests.cast import client_of, guest
from tests.rooms.lobby.quick.waiting import game_of, press_play, seconds_pass

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("pool", POOLS, ids=lambda pool: pool.key)
def test_every_pool_of_the_home_page_gives_its_own_game(pool):
    ann = press_play(variant=pool.rules.key, clock=str(pool.clock))
    ann.post("/quick/bot/")

    game = game_of(ann)
    assert (game.rules, game.time_control) == (pool.rules, pool.clock)


@pytest.mark.parametrize(
    ("fields", "pool"),
    [
        ({}, "american-quick:60/move"),
        ({"variant": "", "clock": ""}, "american-quick:60/move"),
        ({"clock": "5+0"}, "american:5+0"),
        ({"clock": "5 0"}, "american:5+0"),
        ({"variant": "american"}, "american:5+0"),
        ({"variant": " Nigerian "}, "nigerian:60/move"),
    ],
)
def test_what_is_left_out_is_taken_from_the_first_pool_that_fits(fields, pool):
    press_play(**fields)

    assert Ticket.objects.get().pool == pool


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"variant": "chess"}, "no rule set called"),
        ({"variant": "a\0b"}, "no rule set called"),
        ({"variant": "x" * 100_000}, "no rule set called"),
        ({"clock": "soon"}, "is not a clock"),
        ({"clock": "\u0665+\u0660"}, "is not a clock"),
        ({"pool": "american"}, "is not a clock"),
    ],
    ids=range(6),
)
def test_a_pool_that_does_not_exist_is_refused_and_the_name_is_kept(client, fields, cause):
    response = client.post("/quick/", {"name": "Zoë", **fields})

    assert response.status_code == 422
    assert cause in response.text
    assert 'value="Zoë"' in response.text
    assert not Player.objects.exists()


def test_a_new_visitor_needs_a_name(client):
    response = client.post("/quick/", {"name": " "})

    assert response.status_code == 422
    assert "Type a name" in response.text
    assert not Ticket.objects.exists()


def test_with_no_ticket_every_route_leads_home(client):
    for someone in (client, client_of(guest())):
        assert someone.get("/quick/").url == "/"
        assert someone.post("/quick/away/").status_code == 204
        for button in ("bot", "wait", "cancel"):
            assert someone.post(f"/quick/{button}/", follow=True).request["PATH_INFO"] == "/"
        told = someone.post("/quick/poll/").json()["go"]
        assert someone.get(told, follow=True).request["PATH_INFO"] == "/"
    assert not Room.objects.exists()


def test_the_waiting_page_names_the_bot_as_a_bot_and_is_never_cached():
    response = press_play("<b>x</b>").get("/quick/")

    assert 'Sprout <span class="badge badge-bot">Bot</span>' in response.text
    assert "&lt;b&gt;x&lt;/b&gt;" in response.text
    assert "no-store" in response["Cache-Control"]


def test_without_scripts_the_page_reloads_when_the_bot_is_due():
    ann = press_play()
    seconds_pass(2)

    assert '<noscript><meta http-equiv="refresh" content="1">' in ann.get("/quick/").text


def test_a_poll_tells_the_time_left_and_then_the_room():
    ann = press_play()
    seconds_pass(1)
    assert ann.post("/quick/poll/").json() == {"seconds_to_bot": 2}

    seconds_pass(2)
    assert ann.post("/quick/poll/").json() == {"go": Room.objects.get().get_absolute_url()}


def test_a_page_that_stops_polling_is_soon_taken_for_closed():
    press_play("Ann").post("/quick/poll/")
    seconds_pass(2.5)

    assert game_of(press_play("Bob")) is None


def test_joining_counts_as_a_new_game_but_returning_to_one_does_not(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(
        limits, "ROOMS", limits.Limit("too-many-new-games", per_player="1 per minute")
    )
    ann = press_play()
    refused = ann.post("/quick/")
    assert refused.status_code == 429
    assert "Too many new games" in refused.text

    ann.post("/quick/bot/")
    assert ann.post("/quick/").url == "/quick/"


def test_two_who_ask_for_a_pair_that_no_page_offers_meet(client):
    other, fields = Client(), {"variant": "american", "clock": "7+3"}
    client.post("/quick/", {"name": "Ann", **fields})
    other.post("/quick/", {"name": "Bob", **fields})

    assert client.get("/quick/").url == other.get("/quick/").url
    assert Game.objects.get().clock == "7+3"


def test_a_game_over_days_keeps_nobody_from_playing_now():
    ann, bob = (press_play(clock="3d/move") for _ in range(2))
    slow = game_of(ann)
    ann.post("/quick/", {"clock": "3d/move"})
    assert not Ticket.objects.exists(), "A double tap is one press."

    ann.post("/quick/", {"clock": "5+0"})
    assert ann.post("/quick/cancel/").url == "/"
    for player in (ann, bob):
        player.post("/quick/", {"clock": "5+0"})
    assert game_of(ann) == game_of(bob) != slow
    ann.post(ann.get("/quick/").url + "resign/")
    assert ann.get("/quick/").url == "/"
