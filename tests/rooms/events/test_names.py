"""A second Sam is "Sam (2)" wherever the event's games name them."""

import pytest

from games import play
from games.people.alerts.kinds import opponent
from games.play.settlement import settle
from tests.cast import play_at_random
from tests.rooms.events.support import Night

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    night = Night(2)
    for each in night.players.values():
        each.name = "Sam"
        each.save()
    night.start()
    return night


def test_the_second_sam_keeps_the_number_in_mute_and_report(night):
    people = f"{night.room_of('Ann').get_absolute_url()}people/"
    second = {"player": night.players["Bob"].public_id}

    assert "<bdi>Sam (2)</bdi>" in night.clients["Ann"].get(people, second).text
    listed = night.desk.get(people).text
    assert (listed.count("<bdi>Sam</bdi>"), listed.count("<bdi>Sam (2)</bdi>")) == (1, 1)


def test_the_second_sam_keeps_the_number_in_alerts(night):
    game = night.room_of("Ann").game

    assert [opponent(game, each.pk)["name"] for each in night.players.values()] == [
        "Sam (2)",
        "Sam",
    ]


def test_the_second_sam_keeps_the_number_on_home(night):
    assert "Against <bdi>Sam (2)</bdi>" in night.clients["Ann"].get("/").text


def test_the_second_sam_keeps_the_number_in_a_profiles_history(night):
    first, game = night.players["Ann"], night.room_of("Ann").game
    play_at_random(game, 2)
    settle(play.resign(game.pk, first.pk).game)

    assert "<bdi>Sam (2)</bdi>" in night.clients["Ann"].get(first.get_absolute_url()).text
