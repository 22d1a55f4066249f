"""The header's count, as the player's socket and a room's push it."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from games.lib.broadcast import show
from rooms import broadcast
from rooms.models import Room
from tests.cast import next_text
from tests.notices import notify
from tests.rooms.sockets.party import Party


def next_count(socket, wanted):
    while True:
        tag = re.search(r'<a id="waiting"[^>]*>', next_text(socket, 'id="waiting"'))[0]
        if f'data-count="{wanted}"' in tag:
            return tag


@pytest.mark.parametrize("clock", ["3d/move", "5+0", "none"])
def test_the_count_follows_the_turn(site, clock):
    party = Party.on(site, clock=clock)
    with party.bob.socket("/ws/waiting/") as bob:
        next_count(bob, 0)
        party.play("11-15")
        assert f'data-next="/r/{party.code}/"' in next_count(bob, 1)
        party.post(party.ann, "resign")
        next_count(bob, 0)


def test_a_game_that_begins_later_is_followed_from_another_room(site):
    party = Party.on(site, clock="5+0")
    with party.socket(party.ann) as ann:
        next_count(ann, 0)
        code = party.ann.post("/rooms/", side="first", clock="none").url.split("/")[-2]
        party.bob.post("/join/", code=code)
        assert f'data-next="/r/{code}/"' in next_count(ann, 1)
        Party(party.ann, party.bob, code).play("11-15")
        next_count(ann, 0)


def test_other_apps_and_toasts_reach_any_page(site, site_db):
    party = Party.on(site)
    ann_id = Room.objects.get(code=party.code).host_id
    with party.ann.socket("/ws/waiting/") as ann:
        next_count(ann, 1)
        ann.send('{"sync": true}')
        next_count(ann, 1)
        broadcast.waiting_changed(ann_id)
        next_count(ann, 1)
        show(ann_id, '<p id="news" hx-swap-oob="true">Hello</p>')
        next_text(ann, 'id="news"')
        notify(ann_id, "Hello")
        next_text(ann, "notice-fetcher")


def test_a_visitor_with_no_player_is_turned_away(site):
    with site.visitor().socket("/ws/waiting/") as socket:
        assert 'data-code="403"' in socket.recv(timeout=5)
        with pytest.raises(ConnectionClosed, match="4403"):
            socket.recv(timeout=5)
