from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.utils import timezone

from config.server.worker import all_jobs
from games import play
from games.bots.roster import bot_player
from games.people.accounts import work
from games.players.models import FOR_GOOD, Notice, Player
from rooms.models import Room
from rooms.play import closure, seats
from tests.cast import guest, new_game, new_room
from tests.games.people.accounts.people import member
from tests.notices import notify

pytestmark = pytest.mark.django_db


def ago(**duration):
    return timezone.now() - timedelta(**duration)


def names():
    return set(Player.objects.values_list("name", flat=True))


def test_the_worker_prunes():
    assert work.prune in [getattr(job, "run", None) for job in all_jobs()]


def test_only_what_has_expired_goes():
    ann = guest()
    for key, days in (("old", 91), ("new", -1)):
        Session.objects.create(session_key=key, expire_date=ago(days=days))
        Notice.objects.create(player=ann, title=key, created_at=ago(days=days))
        AccessAttempt.objects.create(username=key, failures_since_start=1)
    AccessAttempt.objects.filter(username="old").update(attempt_time=ago(minutes=16))
    work.prune()
    left = (
        Session.objects.get().pk,
        Notice.objects.get().title,
        AccessAttempt.objects.get().username,
    )
    assert left == ("new", "new", "new")


def test_a_guest_with_nothing_to_come_back_to_goes():
    notify(guest("Idle").pk, "Hello")
    guest("Pardoned", banned_until=ago(days=1))
    closure.close(new_room(guest("Stood up")).pk, Room.Closure.EXPIRED)
    Player.objects.update(seen_at=ago(days=31))
    work.prune()
    assert names() == set()


def test_anyone_else_stays():
    winner, loser = guest("Winner"), guest("Loser")
    play.resign(new_game(winner, loser).pk, loser.pk)
    new_room(guest("Waiting"))
    seats.join(new_room(winner, loser).pk, guest("Watching"))
    guest("Muted", muted_until=FOR_GOOD), guest("Banned", banned_until=FOR_GOOD)
    member("ann"), bot_player(1)
    Player.objects.update(seen_at=ago(days=400))
    guest("Recent", seen_at=ago(days=29))
    before = names()
    work.prune()
    assert names() == before


def test_each_round_is_bounded(monkeypatch):
    monkeypatch.setattr(work, "BATCH", 2)
    for _ in range(3):
        guest(seen_at=ago(days=31))
    work.prune()
    assert Player.objects.count() == 1
    work.prune()
    assert not Player.objects.exists()
