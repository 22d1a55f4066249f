import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection, transaction

from games.models import Game
from games.people.accounts import profiles
from games.people.accounts.profiles import merge
from games.people.ratings.models import Rating
from games.play.settlement import settle_next_game
from games.players.models import Notice
from games.players.ownership import holding_one
from games.signals import game_finished
from tests.cast import guest
from tests.trophies.playing import end, held, member, played, rows_of, start, tally
from trophies.models import Award, Fact


@contextmanager
def receiving(receiver):
    game_finished.connect(receiver)
    try:
        yield
    finally:
        game_finished.disconnect(receiver)


def in_thread(pool, function, *arguments):
    def run():
        try:
            return function(*arguments)
        finally:
            connection.close()

    return pool.submit(run)


def work_until_settled():
    deadline = time.monotonic() + 20
    while Game.objects.filter(settle_due_at__isnull=False).exists():
        assert time.monotonic() < deadline
        if not settle_next_game():
            time.sleep(0.02)


def wait_for_a_blocked_query():
    deadline = time.monotonic() + 20
    with connection.cursor() as cursor:
        while not cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchall():
            assert time.monotonic() < deadline
            time.sleep(0.01)


def test_ratings_are_in_place_when_the_signal_is_sent(db):
    seen = []
    with receiving(lambda **_: seen.append(Rating.objects.count())):
        game = played(guest(), rated=True)
    assert seen == [2]
    assert game.settled_at


def test_a_receiver_that_fails_undoes_the_whole_settlement(db):
    ann = guest()
    game = end(start(ann, rated=True), ann)
    with receiving(lambda **_: 1 / 0):
        settle_next_game()
    game.refresh_from_db()
    assert (game.settled_at, game.settle_due_at > game.finished_at) == (None, True)
    assert not any(model.objects.exists() for model in (Rating, Fact, Award, Notice))


def test_a_busy_player_holds_up_nobody_elses_game(transactional_db):
    ann, bob = guest(), guest("Bob")
    for player in (ann, bob):
        end(start(player), player)
    with ThreadPoolExecutor() as pool, holding_one(ann):
        for _ in range(2):
            in_thread(pool, settle_next_game).result(timeout=20)
        assert (bool(held(ann)), bool(held(bob))) == (False, True)
    work_until_settled()
    assert "first-win" in held(ann)


def test_workers_side_by_side_count_each_game_once(transactional_db):
    ann, bob = guest(), guest("Bob")
    for winner, loser in [(ann, bob), (bob, ann)] * 4:
        end(start(winner, against=loser, rated=True), winner)
    with ThreadPoolExecutor() as pool:
        for worker in [in_thread(pool, work_until_settled) for _ in range(3)]:
            worker.result()
    for player in (ann, bob):
        assert (tally(player, "games"), tally(player, "wins")) == (8, 4)
        assert player.ratings.get().games == 8


@pytest.mark.parametrize("change", ["merge", "deletion"])
def test_a_change_that_arrives_during_a_settlement_takes_in_its_rows(transactional_db, change):
    ann, mia = guest(), member()
    end(start(ann, rated=True), ann)
    action = (merge, ann.pk, mia.pk) if change == "merge" else (profiles.delete, ann.pk)
    waiting = []

    def interrupt(**_):
        waiting.append(in_thread(pool, *action))
        wait_for_a_blocked_query()

    with ThreadPoolExecutor() as pool, receiving(interrupt):
        settle_next_game()
    waiting[0].result()
    assert rows_of(ann) == 0
    assert tally(mia, "wins") == mia.ratings.count() == (change == "merge")


def test_a_settlement_that_arrives_during_a_merge_waits_for_the_member(transactional_db):
    ann, mia = guest(), member()
    end(start(ann, rated=True), ann)
    with ThreadPoolExecutor() as pool, transaction.atomic():
        merge(ann.pk, mia.pk)
        in_thread(pool, settle_next_game).result(timeout=20)
    work_until_settled()
    assert (tally(mia, "wins"), mia.ratings.get().games, held(ann)) == (1, 1, set())
