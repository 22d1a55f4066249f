import json

import pytest
from django.core.serializers.json import DjangoJSONEncoder

from games.people.accounts import profiles
from games.people.accounts.profiles import merge
from games.players import blocks
from games.players.blocks import blocked_with
from games.players.models import Block
from rooms.chat.messages import say
from rooms.chat.models import Message
from rooms.models import Room
from tests.cast import client_of, guest, new_room
from tests.rooms.chat.support import heard_by, post, spectator

MUTE, BLOCK = Block.Kind.MUTE, Block.Kind.BLOCK


@pytest.mark.parametrize("action", ["mute", "block"])
def test_it_hides_messages_from_that_viewer_alone_until_undone(room, ann, bob, action):
    message = say(room.pk, bob, "Hurry up")
    assert post(ann, room, action, message=message.pk, reason="abuse").status_code == 200
    assert (heard_by(ann, room), heard_by(bob, room)) == ([], ["Hurry up"])
    assert Block.objects.get().reason == "abuse"
    assert post(ann, room, "unblock", player=bob.public_id).status_code == 200
    assert heard_by(ann, room) == ["Hurry up"]


def test_only_a_block_keeps_two_people_apart_and_it_works_both_ways(room, ann, bob):
    post(ann, room, "mute", player=bob.public_id)
    assert blocked_with(ann.pk) == set()
    post(ann, room, "block", player=bob.public_id)
    post(ann, room, "mute", player=bob.public_id)
    assert (blocked_with(ann.pk), blocked_with(bob.pk)) == ({bob.pk}, {ann.pk})


def test_it_reaches_the_other_rooms_that_the_viewer_is_in(room, ann, bob):
    other = new_room(ann, bob)
    post(ann, room, "mute", player=bob.public_id)
    assert Room.objects.get(pk=other.pk).version > other.version


def test_the_list_shows_and_undoes_only_ones_own(ann, bob):
    blocks.add(ann, bob, BLOCK, "spam")
    assert "Unblock Bob" in client_of(ann).get("/blocked/").text
    assert "Nobody here" in client_of(bob).get("/blocked/").text
    assert client_of(bob).post("/blocked/", {"player": ann.public_id}).status_code == 422
    client_of(ann).post("/blocked/", {"player": bob.public_id})
    assert not Block.objects.exists()
    again = client_of(ann).post("/blocked/", {"player": bob.public_id}).text
    assert all(words in again for words in ("not on your list", "Nobody here"))


@pytest.mark.parametrize("action", ["mute", "block", "report"])
def test_the_target_must_be_someone_else_in_this_room(room, ann, bob, action):
    outsider = guest("Out")
    elsewhere = say(new_room(bob, outsider).pk, bob, "Hi")
    targets = [
        *({"player": each} for each in ("", "\0", ann.public_id, outsider.public_id)),
        *({"message": each} for each in (elsewhere.pk, say(room.pk, ann, "Hi").pk)),
        *({"message": each} for each in ("²", "9" * 5000, "\0")),
        {"player": bob.public_id, "reason": "\0"},
    ]
    for fields in targets:
        assert post(ann, room, action, **{"reason": "spam", **fields}).status_code == 422


def test_the_dialog_asks_who_only_when_there_is_a_choice(room, ann):
    def dialog():
        return client_of(ann).get(f"/r/{room.code}/people/").text

    assert "What is wrong?" in dialog()
    spectator(room)
    assert all(words in dialog() for words in ("Who is it about?", "Bob", "Sam"))


def test_a_merge_moves_messages_and_blocks_and_keeps_the_stronger(room, ann, bob):
    member, cy = guest("Annie", kind="member"), guest("Cy")
    say(room.pk, ann, "Hi")
    for row in [(ann, bob, BLOCK), (member, bob, MUTE), (cy, ann, MUTE), (cy, member, BLOCK)]:
        blocks.add(*row)
    blocks.add(ann, member, BLOCK)
    assert merge(ann.pk, member.pk)
    assert Message.objects.get().author == member
    assert (blocked_with(member.pk), Block.objects.count()) == ({bob.pk, cy.pk}, 2)


def test_deleting_a_profile_forgets_its_messages_and_blocks(room, ann, bob):
    say(room.pk, ann, "Hi")
    say(room.pk, bob, "Hello")
    blocks.add(ann, bob, BLOCK)
    profiles.delete(ann.pk)
    assert (heard_by(bob, room), Block.objects.count()) == (["Hello"], 0)


def test_a_download_has_ones_messages_and_blocks_but_not_who_blocked_one(room, ann, bob):
    say(room.pk, ann, "Hi")
    blocks.add(ann, bob, BLOCK)
    data = json.loads(json.dumps(profiles.export(ann), cls=DjangoJSONEncoder))
    assert (data["messages"][0]["typed"], data["blocks"][0]["name"]) == ("Hi", "Bob")
    assert profiles.export(bob)["blocks"] == []
