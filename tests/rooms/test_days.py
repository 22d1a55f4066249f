"""Games over days: only the deadline ends one."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games import play
from games.lib.refusals import Conflict
from games.models import Game, Heartbeat
from games.people.accounts.work import prune
from games.play.live import read
from games.play.settlement import settle_next_game
from games.players.models import Player
from games.rules.clocks import DAY_MS, HOUR_MS, in_words, parse_clock
from games.rules.errors import ClockError
from games.rules.pdn import read_games
from games.rules.sides import FIRST, SECOND
from games.work import expire_next_game
from rooms.models import Member
from rooms.play import claims, rematch
from tests.cast import client_of, let_time_pass, new_room, play_moves
from tests.notices import titles, told
from tests.rooms.play.test_claims import left
from tests.rooms.play.test_closure import days_pass

DAY = 86_400


def ending(room):
    return Game.objects.values_list("result", "reason").get(pk=room.game_id)


@pytest.mark.parametrize(("text", "label"), [("1d/move", "1 day"), ("14d/move", "14 days")])
def test_the_clock_reads_and_writes(text, label):
    assert (str(parse_clock(text)), parse_clock(text).label) == (text, f"{label} a move")


@pytest.mark.parametrize("text", ["0d/move", "15d/move"])
def test_a_move_has_one_to_fourteen_days(text):
    with pytest.raises(ClockError, match="1 to 14 days"):
        parse_clock(text)


@pytest.mark.parametrize(
    ("hours", "words"),
    [
        (71.9, "3 days"),
        (71, "2 days"),
        (25, "1 day"),
        (23, "23 hours"),
        (1.9, "1 hour"),
        (0.5, "30 minutes"),
        (0.01, "under a minute"),
    ],
)
def test_time_left_in_words(hours, words):
    assert in_words(int(hours * HOUR_MS)) == words


def test_each_move_has_its_days_and_then_the_game_is_lost(ann, bob):
    room = new_room(ann, bob, clock="14d/move")
    for path in ("11-15", "24-20", "8-11"):
        assert not days_pass(room, 13.9).is_closed
        play_moves(room.game, path)
    assert days_pass(room, 13.9).game.status == "playing"
    assert not days_pass(room, 0.2).is_closed
    assert ending(room) == ("first", "time")


@pytest.mark.parametrize("strangers", [False, True])
@pytest.mark.parametrize("paths", ["", "11-15"])
def test_a_first_move_has_the_same_days_and_missing_it_loses_nothing(ann, bob, paths, strangers):
    room = new_room(ann, bob, clock="3d/move", strangers=strangers)
    play_moves(room.game, paths)
    assert days_pass(room, 2.9).game.status == "playing"
    live = read(room.game_id)
    assert live.time_left_ms(live.to_move) == pytest.approx(DAY_MS / 10, abs=60_000)
    days_pass(room, 0.2)
    assert ending(room) == ("aborted", "no-first-move")


def test_whoever_was_away_is_told_how_it_ended(ann, bob):
    room = new_room(ann, bob, clock="1d/move")
    play_moves(room.game, "11-15 24-20")
    Member.objects.filter(player=bob).update(away_since=None)
    days_pass(room, 1.1)
    assert settle_next_game()
    bodies = [[each.body for each in told(who, link=room.get_absolute_url())] for who in (ann, bob)]
    assert bodies == [["You lost. Black ran out of time."], []]


def test_an_invitation_lasts_two_weeks(ann, client):
    room = new_room(ann, clock="1d/move")
    for days in (7.1, 6.8):
        assert not days_pass(room, days).is_closed
    assert days_pass(room, 0.2).is_closed
    assert "after two weeks" in client.post("/join/", {"code": room.code, "name": "Bob"}).text


def test_a_late_acceptance_starts_a_whole_turn(ann, bob):
    room = new_room(ann, clock="3d/move")
    days_pass(room, 13)
    client_of(bob).post("/join/", {"code": room.code})
    assert days_pass(room, 2.9).game.status == "playing"


@pytest.mark.parametrize("strangers", [False, True])
def test_being_away_costs_nothing(ann, bob, strangers):
    room = new_room(ann, bob, clock="14d/move", strangers=strangers)
    play_moves(room.game, "11-15 24-20")
    left(room, ann, 13 * DAY)
    with pytest.raises(Conflict, match="cannot be claimed"):
        claims.claim(room.pk, bob, as_draw=False)
    assert 'id="leaving"' not in client_of(bob).get(room.get_absolute_url()).text


def test_friends_with_no_clock_wait_three_days_for_a_claim(ann, bob, settings):
    settings.CLAIM_WAIT_FRIEND = 1
    room = new_room(ann, bob)
    play_moves(room.game, "11-15 24-20")
    let_time_pass(room.game, days=4)
    left(room, ann, 2.9 * DAY)
    with pytest.raises(Conflict, match="2 hours more"):
        claims.claim(room.pk, bob, as_draw=False)
    left(room, ann, 3 * DAY + 1)
    claims.claim(room.pk, bob, as_draw=False)
    assert ending(room) == ("second", "left")


def test_with_no_clock_only_whoever_owes_the_move_can_be_claimed_against(ann, bob):
    room = new_room(ann, bob)
    let_time_pass(play_moves(room.game, "11-15 24-20 8-11"), days=4)
    left(room, ann, 4 * DAY)
    with pytest.raises(Conflict, match="your move"):
        claims.claim(room.pk, bob, as_draw=False)
    play_moves(room.game, "28-24")
    with pytest.raises(Conflict, match="days more"):
        claims.claim(room.pk, bob, as_draw=False)


def test_a_restart_does_not_begin_the_three_days_again(ann, bob):
    room = new_room(ann, bob)
    let_time_pass(play_moves(room.game, "11-15 24-20"), days=4)
    left(room, ann, 4 * DAY)
    now = timezone.now()
    Heartbeat.objects.create(pk=1, beat_at=now, back_at=now - timedelta(hours=2))
    claims.claim(room.pk, bob, as_draw=False)
    assert ending(room) == ("second", "left")


@pytest.mark.parametrize("clock", ["3d/move", "none"])
def test_whoever_was_away_hears_which_game_ended(ann, bob, clock):
    play.resign(play_moves(new_room(ann, bob, clock=clock).game, "11-15 24-20").pk, ann.pk)
    settle_next_game()
    assert ("Your game with Ann has ended", "You won. Black resigned.") in told(bob)


def test_an_outage_of_a_month_is_given_back(ann, bob):
    room = new_room(ann, bob, clock="3d/move")
    let_time_pass(play_moves(room.game, "11-15 24-20"), days=31)
    now = timezone.now()
    Heartbeat.objects.create(pk=1, beat_at=now, back_at=now, downtime_ms=30 * DAY_MS)
    assert expire_next_game()
    assert read(room.game_id).time_left_ms(FIRST) == pytest.approx(2 * DAY_MS, abs=60_000)


def test_a_takeback_starts_a_whole_turn(ann, bob):
    game = play_moves(new_room(ann, bob, clock="3d/move").game, "11-15 24-20 8-11")
    let_time_pass(game, days=2)
    play.offer_takeback(game.pk, ann.pk)
    live = play.accept_takeback(game.pk, bob.pk)
    assert [live.time_left_ms(side) for side in (FIRST, SECOND)] == [3 * DAY_MS] * 2


def test_a_rematch_can_be_taken_up_days_later(ann, bob):
    room = new_room(ann, bob, clock="3d/move")
    play.resign(play_moves(room.game, "11-15 24-20").pk, ann.pk)
    for action in (rematch.offer_or_accept, rematch.withdraw, rematch.offer_or_accept):
        action(room.pk, ann)
    assert titles(bob) == ["Ann offered a rematch"]
    assert not days_pass(room, 13).is_closed
    rematch.accept(room.pk, bob)
    room.refresh_from_db()
    room = days_pass(room, 2.9)
    assert (room.is_closed, room.game.clock, room.game.status) == (False, "3d/move", "playing")


def test_the_record_keeps_the_times(ann, bob, client):
    game = play_moves(new_room(ann, bob, clock="14d/move").game, "11-15")
    let_time_pass(game, days=1, minutes=-1)
    play_moves(game, "24-20")
    play.resign(game.pk, ann.pk)
    text = client.get(f"/g/{game.public_id}.pdn").text
    assert '[TimeControl "1/1209600"]' in text
    (record,) = read_games(text)
    assert [round(ms / DAY_MS) for ms in record.clocks] == [14, 13]
    assert "<b>13 days</b>" in client.get(f"/g/{game.public_id}/?ply=2").text


def test_a_guest_with_a_game_going_outlasts_pruning(ann, bob):
    new_room(ann, bob, clock="14d/move")
    browser, long_ago = client_of(ann), timezone.now() - timedelta(days=399)
    Player.objects.update(seen_at=long_ago)
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    prune()
    assert Player.objects.filter(pk__in=[ann.pk, bob.pk]).count() == 2
    browser.get("/")
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=399)
