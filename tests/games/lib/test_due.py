from datetime import timedelta

from django.utils import timezone

from games import play
from games.lib.due import lease, seconds_overdue, work_on_next
from games.models import Game
from games.work import JOBS
from tests.cast import guest, let_time_pass, new_game


def finished_game():
    ann = guest()
    return play.resign(new_game(ann, guest("Bob")).pk, ann.pk).game


def test_a_failing_row_is_undone_and_postponed_and_the_next_is_served(db, caplog):
    bad, good = finished_game(), finished_game()

    def handle(game):
        Game.objects.filter(pk=game.pk).update(settle_due_at=None, help_used=True)
        if game == bad:
            raise RuntimeError("broken row")

    assert [work_on_next(Game, "settle_due_at", handle) for _ in range(3)] == [True, True, False]
    bad.refresh_from_db()
    good.refresh_from_db()
    assert (bad.help_used, good.help_used) == (False, True)
    assert bad.settle_due_at > timezone.now() + timedelta(seconds=2)
    assert "broken row" in caplog.text


def test_a_leased_row_comes_as_it_stood_and_falls_due_again_when_the_lease_ends(db):
    first, second, games = finished_game(), finished_game(), Game.objects.all()

    leased = lease(games, "settle_due_at", timedelta(minutes=1), help_used=True)

    assert (leased, leased.help_used, games.get(help_used=True)) == (first, False, first)
    assert lease(games, "settle_due_at", timedelta(0)) == second
    assert lease(games, "settle_due_at", timedelta(minutes=1)) == second
    assert lease(games, "settle_due_at", timedelta(minutes=1)) is None


def test_one_query_tells_how_overdue_each_queue_is(db, django_assert_num_queries):
    let_time_pass(new_game(guest(), guest("Bob")), days=8)
    with django_assert_num_queries(1):
        _, deadlines, settlement = seconds_overdue(JOBS)
    assert round(deadlines / 3600) == 24
    assert settlement is None
