"""What the tests of quick match share."""

from datetime import timedelta

from django.db.models import F

from rooms.lobby.quick.models import Ticket
from rooms.models import Member, Room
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
    times = ("joined_at", "present_until", "offer_until")
    Ticket.objects.update(**{name: F(name) - passed for name in times})
    Member.objects.update(away_since=F("away_since") - passed)


def with_a_bot(name="Ann", **fields):
    """As `press_play`, once the bot has filled in. The client has that `room` open."""
    client = press_play(name, **fields)
    client.room = Room.objects.get(code=client.post("/quick/bot/").url.split("/")[2])
    Member.objects.filter(room=client.room).update(away_since=None)
    return client


def game_of(client):
    """The game that `GET /quick/` leads to, or None while it shows the waiting page."""
    response = client.get("/quick/")
    if response.status_code == 200:
        return None
    return Room.objects.get(code=response.url.removeprefix("/r/").removesuffix("/")).game


def seated(game):
    return {seat.player for seat in game.seats.all()}
