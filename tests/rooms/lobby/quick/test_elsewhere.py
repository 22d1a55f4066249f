"""Someone who plays the bot that filled in is told of another game, and can go to it."""

import re

import pytest

from games import play
from games.models import Reason, Status
from games.players.models import Block
from rooms.lobby.quick import elsewhere
from rooms.models import Room
from tests.cast import guest, new_room, play_at_random
from tests.rooms.lobby.quick.test_lobby import buttons, listing, lobby
from tests.rooms.lobby.quick.test_offers import bots_game, is_asked, room_page
from tests.rooms.lobby.quick.waiting import game_of, press_play, seated, seconds_pass, with_a_bot

pytestmark = pytest.mark.django_db
OTHER = {"variant": "international", "clock": "3+2"}


def way_there(client):
    """The address and the field that the prompt's button sends, if there is a prompt."""
    found = re.search(r'formaction="(\S+)" name="(code|seat)" value="(\S+)"', room_page(client))
    return found and (found[1], {found[2]: found[3]})


@pytest.fixture
def ann():
    """Her clock is running, so a game that she left would be lost."""
    ann = with_a_bot("Ann")
    play_at_random(ann.room.game, 4)
    return ann


@pytest.mark.parametrize("where", ["the queue", "a public room"])
def test_one_tap_goes_to_someone_who_waits_in(ann, where):
    if where == "the queue":
        bob = press_play("<b>Bob", **OTHER).player
    else:
        new_room(bob := guest("<b>Bob"), public=True, **OTHER)
    assert "<bdi>&lt;b&gt;Bob</bdi> is waiting for another game" in room_page(ann)

    page = ann.post(*way_there(ann), follow=True)

    game = page.context["game"]
    assert (seated(game), game.variant) == ({ann.player, bob}, "international")
    assert bots_game(ann).reason == Reason.SET_ASIDE
    assert "clock is running in another game" not in page.text


def test_someone_who_has_a_bot_too_is_asked_and_a_no_loses_nothing(ann):
    bob = with_a_bot("Bob", **OTHER)
    way = way_there(ann)

    for _ in range(2):
        page = ann.post(*way, follow=True).text
        assert "Waiting for <bdi>Bob</bdi>" in page
        assert "clock is running in another game" not in page
    assert is_asked(bob)
    bob.post("/quick/decline/")

    assert game_of(ann) == bots_game(ann)
    assert [(each["name"], each["clock"]) for each in lobby()["seats"]] == [("Ann", "60/move")]


def test_two_who_tap_each_others_seats_meet_in_the_game_of_the_one_asked_first(ann):
    bob = with_a_bot("Bob", **OTHER)
    hers, his = way_there(ann), way_there(bob)

    ann.post(*hers)
    bob.post(*his)

    assert game_of(ann) == game_of(bob)
    assert game_of(ann).variant == "international"
    assert {bots_game(each).reason for each in (ann, bob)} == {Reason.SET_ASIDE}


@pytest.mark.parametrize("why", ["blocked", "over days", "has company", "said no", "finished"])
def test_nothing_is_said(ann, why):
    bob = guest("Bob")
    new_room(bob, public=True, clock="3d/move" if why == "over days" else "5+0")
    if why == "blocked":
        Block.objects.create(player=bob, target=ann.player)
    elif why == "has company":
        with_a_bot("Cy")
    elif why == "said no":
        cy = press_play("Cy")
        ann.post("/quick/decline/")
        cy.post("/quick/cancel/")
    elif why == "finished":
        play.resign(ann.room.game_id, ann.player.pk)

    assert not way_there(ann)


def test_the_room_is_told_only_when_that_seat_comes_and_when_it_goes(ann):
    shown, versions = {}, []
    for step in (list, lambda: press_play("Bob", **OTHER), list, lambda: seconds_pass(6)):
        step()
        shown = elsewhere.show_changes([ann.player.pk], shown)
        versions.append(Room.objects.get(pk=ann.room.pk).version)
    assert versions[0] < versions[1] == versions[2] < versions[3]


@pytest.mark.parametrize("seat", ["was taken", "was given up", "is barred", "is her own"])
def test_a_tap_costs_neither_the_bots_game_nor_her_seat_if_the_rooms_seat(ann, seat):
    bob = guest("Bob")
    room = ann.room if seat == "is her own" else new_room(bob, public=True)
    if seat == "was taken":
        play.sit(room.game_id, guest("Cy"))
    elif seat == "was given up":
        play.abort(room.game_id, Reason.CALLED_OFF)
    elif seat == "is barred":
        Block.objects.create(player=bob, target=ann.player)

    page = ann.post("/lobby/sit/", {"code": room.code}, follow=True).text

    assert ("took that seat first" in page) == (seat == "was taken")
    assert ("its player has left" in page) == (seat == "was given up")
    assert bots_game(ann).status == Status.PLAYING
    assert lobby()["seats"][0]["name"] == "Ann"


def test_a_seat_taken_on_home_sets_the_bots_game_aside_too(ann):
    bob = press_play("Bob")

    ann.post(*buttons(listing(ann))[0])

    assert game_of(ann) == game_of(bob)
    assert bots_game(ann).reason == Reason.SET_ASIDE
