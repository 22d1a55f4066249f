"""Which alerts a game raises, and for whom."""

from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import play
from games.bots.roster import bot_player
from games.models import Game, Heartbeat
from games.people.accounts import profiles
from games.people.alerts import kinds
from games.people.alerts.models import Alert
from games.play.settlement import settle_next_game
from games.players.models import Player
from games.rules.clocks import DAY_MS
from games.work import expire_next_game
from rooms.play import rematch, seats
from tests.cast import client_of, guest, let_time_pass, new_room, play_moves
from tests.games.people.alerts.conftest import (
    _service,  # noqa: F401
    service,  # noqa: F401
)
from tests.games.people.alerts.support import alert, deliver, subscribed


@pytest.fixture
def news(service, ann, bob):  # noqa: F811
    """`news(hours=1)` lets time pass, and gives the titles that Ann and Bob have newly had."""
    phones = subscribed(service, ann), subscribed(service, bob)

    def since_last(**after):
        deliver(**after)
        titles = tuple(phone.titles for phone in phones)
        for phone in phones:
            phone.received.clear()
        return titles

    return since_last


@pytest.mark.parametrize("clock", ["3d/move", "none"])
def test_joining_each_turn_and_the_end_alert_the_other_player(news, ann, bob, clock):
    room = new_room(ann, clock=clock)
    assert news() == ([], [])
    seats.join(room.pk, bob)
    assert news() == (["Bob has joined"], [])
    play_moves(room.game, "11-15")
    assert news() == ([], ["Your turn against Ann"])
    play_moves(room.game, "24-20")
    assert news() == (["Your turn against Bob"], [])

    seats.join(room.pk, guest("Cat"))
    assert news() == ([], [])
    play.offer_draw(room.game_id, bob.pk)
    assert news() == (["Bob offers a draw"] if room.game.is_slow else [], [])

    play.resign(room.game_id, ann.pk)
    settle_next_game()
    assert news(days=30) == ([], ["You won: your game with Ann"])


@pytest.mark.parametrize(
    ("clock", "hours"), [("1d/move", 18), ("3d/move", 54), ("14d/move", 13 * 24), ("none", 54)]
)
def test_little_time_left_comes_once_and_only_for_the_present_turn(news, ann, bob, clock, hours):
    room = new_room(ann, bob, clock=clock)
    play_moves(room.game, "11-15")
    news()

    assert news(hours=hours - 1) == ([], [])
    assert news(hours=1) == ([], ["Little time left against Ann"])
    assert news(days=30) == ([], [])


def test_an_outage_puts_the_warning_off_as_it_does_the_deadline(news, ann, bob):
    play_moves(new_room(ann, bob, clock="3d/move").game, "11-15")
    news()
    ahead = timezone.now() + timedelta(hours=1)
    Heartbeat.objects.create(pk=1, beat_at=ahead, back_at=ahead, downtime_ms=2 * DAY_MS)

    assert news(hours=54 + 47) == ([], [])
    assert news(hours=1) == ([], ["Little time left against Ann"])


def test_a_first_turn_is_warned_of_however_it_began(news, ann, bob):
    room = new_room(ann, bob, clock="3d/move")
    alert(ann.pk, "Round 1 has started", link=room.get_absolute_url())
    assert news() == (["Round 1 has started"], [])
    assert news(days=3) == (["Little time left against Bob"], [])

    play.resign(room.game_id, ann.pk)
    rematch.offer_or_accept(room.pk, bob)
    rematch.accept(room.pk, ann)
    assert news() == ([], ["Your turn against Ann"])
    assert news(days=3) == ([], ["Little time left against Ann"])


def test_so_is_a_turn_that_began_before_its_player_took_alerts(service, ann, bob):  # noqa: F811
    host, cat = guest("Host"), guest("Cat")
    new_room(ann, bob, clock="3d/move")
    new_room(cat, host, clock="3d/move")
    phone = subscribed(service, ann)
    invitation = new_room(guest("Dan"), clock="3d/move")
    invitation.game.seats.update(side="second")

    seats.join(invitation.pk, ann)
    profiles.merge(cat.pk, ann.pk)
    deliver(days=3)

    assert sorted(phone.titles) == [f"Little time left against {n}" for n in ("Bob", "Dan", "Host")]


def test_a_deadline_tells_both(news, ann, bob):
    room = new_room(ann, bob, clock="3d/move")
    play_moves(room.game, "11-15 24-20")
    let_time_pass(room.game, days=3, seconds=1)
    Heartbeat.objects.all().delete()

    assert expire_next_game()

    assert kinds.words(Alert.objects.get(player=bob))["body"] == "Black ran out of time."
    assert news(days=30) == (["You lost: your game with Bob"], ["You won: your game with Ann"])


def test_a_live_clock_alerts_only_a_player_who_is_slow_to_answer(news, ann, bob):
    room = new_room(ann, bob, clock="10+0")
    play_moves(room.game, "11-15 24-20 8-11")

    assert news() == ([], [])
    assert news(days=30) == ([], ["Your turn against Ann"])


def test_a_takeback_moves_the_turn_and_its_warning(news, ann, bob):
    room = new_room(ann, bob, clock="3d/move")
    play_moves(room.game, "11-15")
    play.offer_takeback(room.game_id, ann.pk)
    play.accept_takeback(room.game_id, bob.pk)

    assert news() == (["Your turn against Bob"], [])
    assert news(days=3) == (["Little time left against Bob"], [])


def test_a_worker_that_was_down_sends_only_a_games_newest_alert(news, ann, bob):
    play_moves(new_room(ann, bob, clock="3d/move").game, "11-15")

    assert news(hours=60) == ([], ["Little time left against Ann"])


def test_a_freed_seat_is_nobodys_turn(news, ann, bob):
    room = new_room(ann, clock="3d/move")
    seats.join(room.pk, bob)

    client_of(ann).post(f"/r/{room.code}/remove/", {"player": bob.public_id})

    assert news(days=30) == ([], [])


def test_a_quick_bot_or_one_device_raises_none(news, ann):
    for opponent in (ann, bot_player(1)):
        room = new_room(ann, opponent)
        play_moves(room.game, "11-15 24-20")
        play.resign(room.game_id, ann.pk)

    assert news(days=30) == ([], [])


def test_an_alert_and_its_move_commit_together(news, ann, bob, monkeypatch):
    room = new_room(ann, bob, clock="10+0")
    with transaction.atomic():
        play_moves(room.game, "11-15")
        assert Alert.objects.exists()
        transaction.set_rollback(True)
    monkeypatch.setattr(Alert.objects, "create", lambda **_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play_moves(room.game, "11-15")

    assert (Game.objects.get().ply, news(days=30)) == (0, ([], []))


def test_a_move_makes_no_query_for_alerts_unless_a_player_takes_them(ann, bob):
    room = new_room(ann, bob, clock="3d/move")
    token = room.game.turn_token
    with CaptureQueriesContext(connection) as queries:
        play.move(room.game_id, ann.pk, token, "11-15")

    assert len([query for query in queries if "SAVEPOINT" not in query["sql"]]) == 2


def test_an_offer_over_days_is_told_unless_it_has_been_answered(news, ann, bob):
    room = new_room(ann, bob, clock="3d/move")
    play_moves(room.game, "11-15 24-20")
    news()

    play.offer_takeback(room.game_id, ann.pk)
    assert news() == ([], ["Ann asks for a takeback"])
    play.decline_takeback(room.game_id, bob.pk)
    play.offer_draw(room.game_id, ann.pk)
    play.decline_draw(room.game_id, bob.pk)
    assert news() == ([], [])


def test_an_alert_is_worded_as_it_is_sent(news, ann, bob):
    play_moves(new_room(ann, bob, clock="3d/move").game, "11-15")
    news()

    Player.objects.filter(pk=ann.pk).update(name="{Anna}")

    assert "Ann" not in str(Alert.objects.values())
    assert news(days=3) == ([], ["Little time left against {Anna}"])


@pytest.mark.parametrize(("clock", "seconds"), [("10+0", 600), ("14d/move", 14 * 24 * 3600)])
def test_a_turn_is_urgent_and_is_kept_until_it_runs_out(service, ann, bob, clock, seconds):  # noqa: F811
    phone, room = subscribed(service, ann), new_room(ann, bob, clock=clock)
    play_moves(room.game, "11-15 24-20")
    let_time_pass(room.game, seconds=100)
    deliver(seconds=100)
    play.resign(room.game_id, bob.pk)
    deliver()

    turn, end = (each["headers"] for each in phone.received)
    assert (turn["Urgency"], int(turn["Ttl"])) == ("high", pytest.approx(seconds - 100, abs=30))
    assert (end["Urgency"], int(end["Ttl"])) == ("normal", 3 * 24 * 3600)


def test_a_turn_that_has_run_out_is_not_told(news, ann, bob):
    room = new_room(ann, bob, clock="10+0")
    play_moves(room.game, "11-15 24-20")
    let_time_pass(room.game, minutes=11)

    assert news(minutes=11) == ([], [])
