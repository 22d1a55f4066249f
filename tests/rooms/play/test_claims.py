from datetime import timedelta

import pytest
from django.utils import timezone

from games.lib.refusals import Conflict
from games.models import Game, Heartbeat
from rooms.models import Member
from rooms.play import claims
from tests.cast import client_of, new_room, play_moves


def left(room, player, seconds_ago):
    then = timezone.now() - timedelta(seconds=seconds_ago)
    Game.objects.filter(pk=room.game_id).update(started_at=then)
    Member.objects.filter(room=room, player=player).update(away_since=then)


@pytest.mark.parametrize(("strangers", "wait"), [(True, 60), (False, 600)])
@pytest.mark.parametrize(("as_draw", "result"), [(False, "second"), (True, "draw")])
def test_a_game_can_be_claimed_after_the_countdown(ann, bob, strangers, wait, as_draw, result):
    room = new_room(ann, bob, clock="30+0", strangers=strangers)
    play_moves(room.game, "11-15 24-20")
    left(room, ann, wait - 10)
    with pytest.raises(Conflict, match="s more to come back"):
        claims.claim(room.pk, bob, as_draw=as_draw)
    left(room, ann, wait + 1)
    claims.claim(room.pk, bob, as_draw=as_draw)
    assert Game.objects.values_list("result", "reason").get() == (result, "left")


def test_a_stranger_who_never_moved_gives_no_rated_win(ann, bob):
    room = new_room(ann, bob, strangers=True, rated=True)
    play_moves(room.game, "11-15")
    left(room, bob, 61)
    claims.claim(room.pk, ann, as_draw=False)
    assert Game.objects.values_list("result", "reason").get() == ("aborted", "no-first-move")


def test_nobody_claims_against_an_opponent_who_is_connected(ann, bob):
    room = new_room(ann, bob, clock="30+0")
    left(room, ann, 700)
    Member.objects.update(away_since=None)
    with pytest.raises(Conflict, match="still here"):
        claims.claim(room.pk, bob, as_draw=False)


def test_playing_without_a_socket_restarts_the_countdown(ann, bob):
    room = new_room(ann, bob, clock="30+0")
    left(room, ann, 700)
    client_of(ann).post(f"/r/{room.code}/move/", {"turn": room.game.turn_token, "move": "11-15"})
    with pytest.raises(Conflict, match="more to come back"):
        claims.claim(room.pk, bob, as_draw=False)


def test_a_visit_changes_the_room_only_for_a_member_who_is_away(ann, bob):
    room = new_room(ann, bob)
    room.members.filter(player=bob).update(away_since=None)
    room.refresh_from_db()
    before = room.version
    for player, changes in ((bob, 0), (ann, 1)):
        claims.note_visit(room.pk, player.pk)
        room.refresh_from_db()
        assert room.version == before + changes
    assert room.members.get(player=bob).away_since is None


def test_an_outage_restarts_the_countdown(ann, bob):
    room = new_room(ann, bob, clock="30+0")
    left(room, ann, 700)
    Heartbeat.objects.create(pk=1, beat_at=timezone.now(), back_at=timezone.now())
    with pytest.raises(Conflict, match="more to come back"):
        claims.claim(room.pk, bob, as_draw=False)
