"""What the tests of quick match share."""

from datetime import timedelta

from django.db.models import F

from rooms.lobby.quick.models import Ticket
from rooms.models import Room
from tests.cast import client_of, guest


def press_play(name="Ann", **fields):
    """A new guest's client, once they have pressed Play. The guest is its `player`."""
    player = guest(name)
    client = client_of(player)
    client.player = player
    assert client.post("/quick/", fields).url == "/quick/"
    return client


def seconds_pass(seconds):
    """Age every ticket, as if nobody had made a request for that long."""
    passed = timedelta(seconds=seconds)
    Ticket.objects.update(
        joined_at=F("joined_at") - passed, present_until=F("present_until") - passed
    )


def game_of(client):
    """The game that `GET /quick/` leads to, or None while it shows the waiting page."""
    response = client.get("/quick/")
    if response.status_code == 200:
        return None
    return Room.objects.get(code=response.url.removeprefix("/r/").removesuffix("/")).game


def seated(game):
    return {seat.player for seat in game.seats.all()}
