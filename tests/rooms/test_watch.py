import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import play
from games.players import blocks
from games.players.models import Block
from rooms.models import Room
from rooms.play import access, closure
from tests.cast import client_of, guest, let_time_pass, new_room


def listed(client):
    return re.findall(r'id="watch-(\w{6})"', client.get("/watch/").text)


def test_it_lists_live_quick_matches_then_public_rooms_and_no_others(client, ann, bob):
    waiting = new_room(ann, public=True)
    public, quick = new_room(ann, bob, public=True), new_room(ann, bob, strangers=True)
    new_room(ann, bob)
    new_room(ann)
    assert listed(client) == [quick.code, public.code, waiting.code]


def test_it_leaves_out_what_cannot_be_watched(client, ann, bob):
    play.resign(new_room(ann, bob, strangers=True).game_id, ann.pk)
    closure.close(new_room(ann, bob, public=True).pk, Room.Closure.MODERATOR)
    access.allow_spectators(new_room(ann, bob, public=True).pk, ann, False)
    let_time_pass(new_room(ann, bob, public=True).game, hours=2)
    assert "Nothing to watch just now" in client.get("/watch/").text


def test_the_most_watched_come_first(client, ann, bob):
    rooms = [new_room(ann, bob, strangers=True) for _ in range(2)]
    Room.objects.filter(pk=rooms[0].pk).update(spectators=3)
    assert listed(client) == [room.code for room in rooms]


def test_someone_who_is_blocked_cannot_find_the_blockers_games(ann, bob):
    room, pest = new_room(ann, bob, strangers=True), guest("Pest")
    blocks.add(ann, pest, Block.Kind.BLOCK)
    assert (listed(client_of(pest)), listed(client_of(bob))) == ([], [room.code])


def test_twelve_rooms_take_as_many_queries_as_two(client, ann, bob):
    counts = []
    for more in (1, 5):
        for _ in range(more):
            new_room(ann, bob, strangers=True)
            new_room(ann, public=True)
        with CaptureQueriesContext(connection) as queries:
            counts.append((len(listed(client)), len(queries)))
    assert counts == [(2, 3), (12, 3)]
