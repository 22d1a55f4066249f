"""A board theme is the player's, wherever they play."""

import re

import pytest
from django.test import Client

from games.people.accounts import profiles
from games.players.models import Player
from tests.cast import client_of, guest, new_room
from tests.games.people.accounts.people import member, who
from tests.games.people.accounts.test_devices import another_device

pytestmark = pytest.mark.django_db


def choose(client, theme):
    return client.post("/account/theme/", {"theme": theme}, headers={"HX-Request": "true"})


def theme_of(client, path="/"):
    return re.search(r'<html [^>]*data-board="(\w+)"', client.get(path).text)[1]


def test_every_page_comes_in_the_theme_on_each_of_the_players_devices():
    ann, bob = guest("Ann"), guest("Bob")
    room, laptop = new_room(ann, bob), client_of(ann)
    phone = another_device(laptop)

    assert choose(laptop, "classic").status_code == 204

    for path in ("/", room.get_absolute_url(), room.game.get_absolute_url(), "/rules/american/"):
        assert theme_of(phone, path) == "classic"
    assert theme_of(client_of(bob), room.get_absolute_url()) == "club"
    assert 'value="classic" checked' in phone.get("/account/").text


def test_a_choice_made_before_giving_a_name_becomes_the_players():
    client = Client()
    assert client.post("/account/theme/", {"theme": "ocean"}).url == "/account/"
    assert theme_of(client) == "ocean"
    assert not Player.objects.filter(kind="guest").exists()

    client.post("/rooms/", {"name": "Ann"}, follow=True)
    assert who(client).board_theme == "ocean"
    choose(client, "club")
    assert theme_of(client) == "club"


def test_an_unknown_theme_is_refused_and_one_in_a_cookie_is_ignored():
    client = client_of(guest(board_theme="walnut"))
    refused = choose(client, "neon")
    assert (refused.status_code, theme_of(client)) == (422, "walnut")
    assert "club, classic, walnut, ocean" in refused.text

    stranger = Client()
    stranger.cookies["board_theme"] = "neon"
    assert theme_of(stranger) == "club"


@pytest.mark.parametrize(("own", "kept"), [("", "ocean"), ("club", "club")])
def test_a_merge_keeps_the_members_choice_or_else_the_guests(own, kept):
    ann = member(board_theme=own)
    profiles.merge(guest(board_theme="ocean").pk, ann.pk)
    ann.refresh_from_db()
    assert ann.board_theme == kept


def test_the_theme_is_in_the_download_and_goes_with_the_profile():
    ann = guest(board_theme="walnut")
    assert client_of(ann).get("/account/data.json").json()["profile"]["board_theme"] == "walnut"
    profiles.delete(ann.pk)
    ann.refresh_from_db()
    assert ann.board_theme == ""
