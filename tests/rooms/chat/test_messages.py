import pytest

from games.lib.refusals import Invalid
from rooms.chat import phrases
from rooms.chat.messages import fit_to_show, say
from rooms.chat.models import Message
from rooms.models import Room
from rooms.play import access, closure
from tests.cast import client_of, new_room
from tests.rooms.chat.support import heard_by, post, spectator


def test_a_message_is_kept_across_reloads_and_stays_text(room, ann, bob):
    answer = client_of(ann).post(f"/r/{room.code}/chat/", {"text": " <b>hi</b>\n李雷 "})
    assert answer.url == room.get_absolute_url()
    assert "&lt;b&gt;hi&lt;/b&gt; 李雷" in client_of(bob).get(answer.url).text


def test_a_message_raises_the_rooms_version_so_that_sockets_get_it(room, ann):
    say(room.pk, ann, "Hi")
    assert Room.objects.get(pk=room.pk).version == room.version + 1


def test_300_characters_fit(room, ann, bob):
    assert post(ann, room, "chat", text="😀" * 300).status_code == 200
    assert heard_by(bob, room) == ["😀" * 300]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x" * 301, "at most 300 characters; yours has 301"),
        ("x" * 500_000, "yours has 500,000"),
        ("", "Type a message"),
        (" \u200b\u202e ", "Type a message"),
        ("a\0b", "control characters"),
    ],
    ids=["long", "huge", "empty", "invisible", "nul"],
)
def test_a_bad_message_is_refused_with_its_cause(room, ann, text, cause):
    answer = post(ann, room, "chat", text=text)
    assert (answer.status_code, cause in answer.text) == (422, True)
    assert not Message.objects.exists()


def test_a_lone_surrogate_is_refused(room, ann):
    with pytest.raises(Invalid, match="control characters"):
        say(room.pk, ann, "a\ud800")


def test_profanity_is_masked_but_kept_for_moderators(room, ann, bob):
    message = say(room.pk, ann, "shit, Scunthorpe lost")
    assert heard_by(bob, room) == ["***, Scunthorpe lost"]
    assert message.typed == "shit, Scunthorpe lost"


def test_invisible_characters_neither_hide_profanity_nor_break_emoji():
    assert fit_to_show("oh fu\u2060ck") == "oh ***"
    assert fit_to_show("👩\u200d🚀") == "👩\u200d🚀"


@pytest.mark.parametrize("kind", ["strangers", "public"])
def test_where_strangers_meet_everyone_has_only_the_presets(ann, bob, kind):
    room = new_room(ann, bob, **{kind: True})
    sam = spectator(room)
    for person in (ann, bob, sam):
        refused = post(person, room, "chat", text="Good luck! What is your address?")
        assert (refused.status_code, "one of the phrases" in refused.text) == (422, True)
    presets = [*phrases.PHRASES.values(), *phrases.REACTIONS]
    for preset in presets:
        say(room.pk, sam, preset)
    assert heard_by(sam, room) == presets
    assert 'id="chat-input"' not in client_of(ann).get(room.get_absolute_url()).text


def test_someone_whom_the_host_shuts_out_cannot_chat(room, ann):
    sam, tom = spectator(room), spectator(room, "Tom")
    access.remove(room.pk, ann, sam.public_id)
    assert "removed you" in post(sam, room, "chat", text="Hi").text
    access.allow_spectators(room.pk, ann, False)
    assert "closed this room to spectators" in post(tom, room, "chat", text="Hi").text
    assert not Message.objects.exists()


def test_a_closed_room_takes_no_messages(room, ann):
    closure.close(room.pk, Room.Closure.MODERATOR)
    assert post(ann, room, "chat", text="Hi").status_code == 409


def test_the_eleventh_quick_message_is_told_when_to_retry(room, ann, bob, settings):
    settings.RATE_LIMITS = True
    for _ in range(10):
        say(room.pk, ann, "Hi")
    answer = post(ann, room, "chat", text="Hi")
    assert answer.status_code == 429
    assert 1 <= int(answer["Retry-After"]) <= 20
    assert post(bob, room, "chat", text="Hi").status_code == 200


def test_a_message_sent_again_with_its_key_is_stored_once(room, ann, bob):
    for player, fields in [
        *[(ann, {"text": "Hi", "key": "a"})] * 2,
        (ann, {"text": "Hi", "key": "b"}),
        (ann, {"text": "Bye", "key": "a"}),
        (bob, {"text": "Hi", "key": "a"}),
        *[(bob, {"text": "No key"})] * 2,
    ]:
        assert post(player, room, "chat", **fields).status_code == 200
    assert heard_by(ann, room) == ["Hi", "Hi", "Bye", "Hi", "No key", "No key"]


def test_a_retry_is_never_told_that_it_failed(room, ann, settings):
    settings.RATE_LIMITS = True
    answers = {post(ann, room, "chat", text="Hi", key="a").status_code for _ in range(11)}
    closure.close(room.pk, Room.Closure.MODERATOR)
    assert answers == {post(ann, room, "chat", text="Hi", key="a").status_code} == {200}


@pytest.mark.parametrize("key", ["\0", '"', "x" * 37])
def test_a_bad_key_is_refused_in_words(room, ann, key):
    answer = post(ann, room, "chat", text="Hi", key=key)
    assert (answer.status_code, "A key is" in answer.text) == (422, True)
