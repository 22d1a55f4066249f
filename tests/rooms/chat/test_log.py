from django.test.signals import template_rendered

from games import play
from games.players import blocks
from games.players.models import Block, Player
from rooms.chat.log import SHOWN, render_chat
from rooms.chat.messages import say
from rooms.chat.models import Message
from rooms.display.snapshot import Snapshot
from rooms.play import access, rematch
from tests.cast import client_of
from tests.rooms.chat.support import heard_by, post, pushed_to, spectator


def test_players_get_nothing_that_spectators_say_until_the_game_ends(room, ann, bob):
    sam = spectator(room)
    say(room.pk, bob, "Your move")
    say(room.pk, sam, "Take the corner")
    assert heard_by(None, room) == heard_by(sam, room) == ["Your move", "Take the corner"]
    assert heard_by(ann, room) == ["Your move"]
    assert "corner" not in pushed_to(ann, room) + client_of(ann).get(f"/r/{room.code}/").text
    play.resign(room.game_id, bob.pk)
    assert heard_by(ann, room) == ["Your move", "Take the corner"]


def test_a_rematch_hides_the_spectators_again(room, ann, bob):
    sam = spectator(room)
    play.resign(room.game_id, bob.pk)
    say(room.pk, sam, "Between games")
    for player in (ann, bob):
        rematch.offer_or_accept(room.pk, player)
    say(room.pk, sam, "In the rematch")
    assert heard_by(ann, room) == heard_by(bob, room) == []


def test_a_player_cannot_read_a_spectators_message_by_asking_to_report_it(room, ann):
    message = say(room.pk, spectator(room), "Take the corner")
    dialog = client_of(ann).get(f"/r/{room.code}/people/", {"message": message.pk})
    assert (dialog.status_code, "corner" in dialog.text) == (422, False)
    assert post(ann, room, "report", message=message.pk, reason="spam").status_code == 422


def test_a_crowd_cannot_bury_what_the_players_said(room, ann, bob):
    sam = spectator(room)
    say(room.pk, bob, "Your move")
    Message.objects.bulk_create(Message(room=room, author=sam, text=n) for n in range(SHOWN * 2))
    assert heard_by(ann, room) == ["Your move"]
    assert heard_by(sam, room) == ["Your move", *map(str, range(SHOWN, SHOWN * 2))]


def test_whoever_the_host_removes_takes_their_messages_along(room, ann, bob):
    say(room.pk, bob, "Nonsense")
    access.remove(room.pk, ann, bob.public_id)
    assert heard_by(None, room) == []


def test_the_log_takes_two_queries_and_one_render_for_each_kind_of_reader(
    room, ann, bob, django_assert_num_queries
):
    fans = [spectator(room, f"Fan {number}") for number in range(20)]
    for person in (ann, *fans[:5]):
        say(room.pk, person, "Hi")
    blocks.add(fans[0], ann, Block.Kind.MUTE)
    blocks.add(fans[1], bob, Block.Kind.MUTE)  # Bob has said nothing, so this makes no new kind.
    snapshot = Snapshot.of(room.pk)
    viewers = [snapshot.admit(person.pk) for person in (ann, bob, *fans)]
    renders = []

    def note(template, **_):
        renders.append(template.name)

    template_rendered.connect(note)
    with django_assert_num_queries(2):
        render_chat(snapshot, viewers)
    template_rendered.disconnect(note)
    assert renders == ["chat/log.html"] * 3


def test_a_members_line_is_marked_and_a_guests_is_not(room, ann, bob):
    Player.objects.filter(pk=bob.pk).update(kind=Player.Kind.MEMBER)
    for player in (ann, bob):
        say(room.pk, player, "Hello")
    snapshot = Snapshot.of(room.pk)
    (log,) = render_chat(snapshot, [snapshot.admit(None)]).values()
    assert ["member-mark" in line for line in log.split("<li ")[1:]] == [False, True]
