"""Two web processes with the version poll off, so that only a broadcast can bring any news."""

import asyncio
import time

import pytest
import redis
from asgiref.sync import async_to_sync
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings

from games.lib.broadcast import player_group
from rooms.sockets.layer import SteadyChannelLayer
from tests.cast import eventually, next_board, next_text
from tests.harness.site import Site
from tests.rooms.sockets.party import Party, send_move


@pytest.fixture(scope="module")
def pair():
    env = {"DJANGO_SETTINGS_MODULE": "tests.rooms.sockets.settings_without_poll"}
    with Site(webs=2, lanes=[], env=env) as site:
        yield site


def listeners(site, group):
    with redis.Redis.from_url(site.data.redis_url) as client:
        return client.pubsub_numsub(f"{settings.REDIS_PREFIX}__group__{group}")[0][1]


def both_follow(site, party):
    ((game_id,),) = site.sql("SELECT game_id FROM rooms_room WHERE code = %s", [party.code])
    eventually(lambda: listeners(site, f"game.{game_id}") == 2)


def test_moves_chat_and_a_rematch_cross_between_processes(pair):
    party = Party.on(pair, webs=(0, 1))
    with party.socket(party.ann) as ann, party.socket(party.bob) as bob:
        both_follow(pair, party)
        send_move(ann, next_board(ann), "11-15")
        send_move(bob, next_board(bob, ply=1), "24-20")
        assert next_board(ann, ply=2)["legal"]
        party.post(party.bob, "chat", text="Good luck")
        next_text(ann, "Good luck")

        pair.redis.restart()
        both_follow(pair, party)
        party.post(party.ann, "resign")
        next_board(bob, status="over")
        party.post(party.ann, "rematch")
        party.post(party.bob, "rematch")
        board = next_board(bob, status="playing")
        both_follow(pair, party)
        send_move(bob, board, "9-13")
        assert next_board(ann, game=board["game"], ply=1)["legal"]


def test_with_the_poll_off_nothing_else_brings_a_change(pair):
    party = Party.on(pair)
    with party.socket(party.ann) as ann:
        game = next_board(ann)["game"]
        present = "SELECT 1 FROM rooms_presence JOIN rooms_room r ON r.id = room_id WHERE code = %s"
        eventually(lambda: pair.sql(present, [party.code]))
        with pytest.raises(TimeoutError):
            next_board(ann, timeout=1, ply=1)
        pair.sql("UPDATE games_game SET version = 99, turn = 7 WHERE public_id = %s", [game])
        with pytest.raises(TimeoutError):
            next_board(ann, timeout=3, turn=f"{game}-7")


def test_a_stock_group_send_reaches_a_consumer_which_leaves_nothing_behind(pair):
    party = Party.on(pair)
    ((ann_id,),) = pair.sql("SELECT host_id FROM rooms_room WHERE code = %s", [party.code])
    group = player_group(ann_id)
    stock = RedisPubSubChannelLayer([pair.data.redis_url], settings.REDIS_PREFIX)
    with party.socket(party.ann) as ann:
        eventually(lambda: listeners(pair, group) == 1)
        async_to_sync(stock.group_send)(group, {"type": "notice.waiting"})
        next_text(ann, 'id="notice-fetcher"')
        # This one lacks its fields, so the handler raises.
        async_to_sync(stock.group_send)(group, {"type": "game.changed"})
        with redis.Redis.from_url(pair.data.redis_url) as client:
            eventually(lambda: all(b"probe" in name for name in client.pubsub_channels()))


def test_a_busy_loop_publishes_a_whole_events_calls_in_order(pair):
    layer = SteadyChannelLayer(hosts=[pair.data.redis_url], prefix="busy")

    async def call_everyone():
        calls = asyncio.gather(*(layer.group_send("all", {"number": n}) for n in range(256)))
        while not calls.done():
            time.sleep(0.01)  # Other work, at every turn of the loop.
            await asyncio.sleep(0)
        await calls
        await layer.flush()

    with redis.Redis.from_url(pair.data.redis_url) as client, client.pubsub() as ear:
        ear.subscribe("busy__group__all")
        assert ear.get_message(timeout=5)["type"] == "subscribe"
        asyncio.run(call_everyone())
        heard = [layer.deserialize(ear.get_message(timeout=5)["data"]) for _ in range(256)]
    assert [each["number"] for each in heard] == list(range(256))
