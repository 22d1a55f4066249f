"""Talking in a room, and reading what each person is shown."""

import html
import re

from rooms.play import seats
from rooms.sockets.updates import read_update
from tests.cast import client_of, guest

HTMX = {"HX-Request": "true"}


def spectator(room, name="Sam"):
    player = guest(name)
    seats.join(room.pk, player)
    return player


def post(player, room, action, /, **fields):
    return client_of(player).post(f"/r/{room.code}/{action}/", fields, headers=HTMX)


def pushed_to(player, room):
    """Everything that this player's socket is sent. None is a visitor with no name."""
    player_id = player and player.pk
    return "".join(read_update(room.pk, [player_id]).admitted[player_id][1])


def heard_by(player, room):
    texts = re.findall(r'class="chat-text">(.*?)</bdi>', pushed_to(player, room))
    return [html.unescape(text) for text in texts]
