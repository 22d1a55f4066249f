from datetime import timedelta

import pytest
from django.utils import timezone

from games.lib.refusals import Conflict, Forbidden, Invalid
from games.models import Game
from games.people.accounts import profiles
from games.people.accounts.profiles import merge
from games.players.models import FOR_GOOD, Player
from games.players.names import clean_name
from games.rules.sides import FIRST, SECOND
from rooms.chat.messages import say
from rooms.moderation.models import Sanction
from rooms.moderation.rulings import Ruling
from rooms.moderation.sanctions import ban_player, mute_player, reset_name, undo_sanction
from tests.cast import client_of, guest, new_room, play_moves
from tests.rooms.chat.support import post, pushed_to
from tests.rooms.moderation.support import titles


def days(count):
    return timezone.now() + timedelta(days=count)


def ending(room):
    return Game.objects.values_list("result", flat=True).get(pk=room.game_id)


def test_a_muted_player_can_play_but_not_chat(room, ann, ruling):
    sanction = mute_player(ann, ruling)
    assert "muted you for good" in post(ann, room, "chat", text="👍").text
    assert play_moves(room.game, "11-15").ply == 1
    undo_sanction(sanction, ruling)
    assert post(ann, room, "chat", text="👍").status_code == 200


def test_a_sanction_ends_by_itself(room, ann, ruling):
    sanction = mute_player(ann, ruling, days(-1))
    assert post(ann, room, "chat", text="Hi").status_code == 200
    with pytest.raises(Conflict, match="already ended"):
        undo_sanction(sanction, ruling)


def test_a_ban_gives_opponents_their_win_unless_the_game_had_hardly_begun(ann, bob, ruling):
    begun, barely, waiting = new_room(ann, bob), new_room(ann, bob), new_room(ann)
    play_moves(begun.game, "11-15 23-19")
    play_moves(barely.game, "11-15")
    ban_player(ann, ruling, days(1))
    assert [ending(room) for room in (begun, barely, waiting)] == [SECOND, "aborted", "aborted"]
    assert titles(bob) == ["A moderator removed your opponent"] * 2
    assert "banned you until" in post(ann, begun, "rematch").text


@pytest.mark.parametrize("give", [mute_player, ban_player])
def test_a_new_sanction_takes_away_the_news_that_the_last_was_lifted(ann, ruling, give):
    undo_sanction(give(ann, ruling, days(1)), ruling)
    assert "lifted" in titles(ann)[-1]
    give(ann, ruling)
    assert titles(ann)[-1].endswith("you for good")
    assert not any("lifted" in title for title in titles(ann))


@pytest.mark.parametrize(
    ("give", "column"), [(mute_player, "muted_until"), (ban_player, "banned_until")]
)
def test_of_overlapping_sanctions_the_longest_that_stands_holds(ann, ruling, give, column):
    def until():
        return getattr(Player.objects.get(pk=ann.pk), column)

    week, forever, day = (give(ann, ruling, end) for end in (days(7), FOR_GOOD, days(1)))
    assert until() == FOR_GOOD
    undo_sanction(forever, ruling)
    assert until() == week.until
    assert "another holds until" in titles(ann)[-1]
    undo_sanction(day, ruling)
    assert until() == week.until
    undo_sanction(week, ruling)
    assert until() is None


def test_a_mute_and_a_ban_leave_each_other_alone(ann, ruling):
    ban = ban_player(ann, ruling)
    mute_player(ann, ruling)
    assert Player.objects.get(pk=ann.pk).is_banned
    undo_sanction(ban, ruling)
    ann.refresh_from_db()
    assert (ann.is_muted, ann.is_banned) == (True, False)


def test_a_guests_ban_can_be_undone_after_a_merge(ann, ruling):
    member = guest("Annie", kind="member")
    own = ban_player(member, ruling, days(1))
    ban_player(ann, ruling)
    assert merge(ann.pk, member.pk)
    assert Player.objects.get(pk=member.pk).banned_until == FOR_GOOD
    undo_sanction(Sanction.objects.get(until=FOR_GOOD), ruling)
    assert Player.objects.get(pk=member.pk).banned_until == own.until


@pytest.mark.parametrize("banned", [0, 1], ids=["guest", "member"])
def test_a_ban_that_arrives_by_a_merge_ends_games_too(ann, bob, ruling, banned):
    pair = [ann, guest("Annie", kind="member")]
    room = new_room(bob, pair[1 - banned])
    play_moves(room.game, "11-15 23-19")
    ban_player(pair[banned], ruling)
    assert merge(pair[0].pk, pair[1].pk)
    assert ending(room) == FIRST
    assert Player.objects.get(pk=pair[1].pk).is_banned


def test_a_name_that_was_reset_leaves_the_room_and_cannot_be_retaken(room, ann, bob, ruling):
    say(room.pk, bob, "Hi")
    sanction = reset_name(bob, ruling)
    bob.refresh_from_db()
    shown = pushed_to(ann, room)
    assert (bob.name in shown, ">Bob<" in shown) == (True, False)
    with pytest.raises(Invalid, match="took that name away"):
        clean_name("B O B", bob)
    assert clean_name("Bob", ann) == "Bob"
    undo_sanction(sanction, ruling)
    assert clean_name("Bob", bob) == "Bob"


def test_a_moderator_cannot_lift_their_own_sanction(mo, ruling):
    sanction = mute_player(guest("Mo", kind="member", user=mo), ruling)
    with pytest.raises(Forbidden):
        undo_sanction(sanction, ruling)


@pytest.mark.parametrize("kind", ["bot", "former"])
def test_only_people_can_be_sanctioned(ruling, kind):
    with pytest.raises(Conflict):
        ban_player(guest("Nobody", kind=kind), ruling)


def test_sanctions_are_downloaded_and_deleted_with_a_profile(ann, ruling):
    mute_player(ann, ruling)
    assert [each["reason"] for each in profiles.export(ann)["sanctions"]] == ["Be kind."]
    profiles.delete(ann.pk)
    assert not Sanction.objects.exists()


def test_the_account_page_shows_the_sanctions_that_stand_and_why(ann, bob, ruling):
    ban = ban_player(ann, ruling)
    mute_player(ann, ruling, days(-1))
    reset_name(ann, ruling)
    page = client_of(ann).get("/account/").text
    assert "banned from play and chat for good" in page
    assert "cannot use the name “<bdi>Ann</bdi>”" in page
    assert (page.count("Be kind."), "You are muted" in page) == (2, False)
    undo_sanction(ban, ruling)
    assert "You are banned" not in client_of(ann).get("/account/").text
    assert "Be kind." not in client_of(bob).get("/account/").text


def test_a_sanction_for_another_reason_or_time_is_no_repeat(ann, ruling):
    given = [(ruling, 1), (ruling, 1), (ruling, 7), (Ruling(ruling.by, "Spam."), 1)]
    assert len({ban_player(ann, why, days(count)) for why, count in given}) == 3
