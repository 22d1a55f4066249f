"""Real workers, killed in the middle of settling a game.

A kill that lands at a random moment would almost always miss. So the test holds a lock on a table
that the settlement writes, waits until the worker is stuck on it, and kills it there.
"""

import time

from tests.cast import guest
from tests.harness.site import Site
from tests.trophies.playing import end, held, points, start, tally

# In the order of their writes. Each kill therefore has more work to undo than the one before.
STOPS = ("ratings_ratingchange", "trophies_award", "players_notice")
WRITTEN = ("ratings_rating", "trophies_fact", "trophies_standing", *STOPS)

STUCK_WITH_WORK_DONE = """
    SELECT stuck.pid FROM pg_locks AS stuck JOIN pg_locks AS done USING (pid)
    WHERE stuck.relation = %s::regclass AND NOT stuck.granted
      AND done.relation = 'ratings_rating'::regclass AND done.mode = 'RowExclusiveLock'
"""


def eventually(check):
    deadline = time.monotonic() + 90
    while not (answer := check()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return answer


def kill_at(site, table):
    [worker] = site.workers
    with site.postgres.connect("crownhead") as holder, holder.transaction():
        holder.execute(f"LOCK TABLE {table} IN SHARE MODE")
        worker.start()
        [(backend,)] = eventually(lambda: site.sql(STUCK_WITH_WORK_DONE, [table]))
        worker.kill()
    eventually(lambda: not site.sql("SELECT 1 FROM pg_stat_activity WHERE pid = %s", [backend]))


def test_a_game_is_settled_once_however_often_its_worker_dies(django_db_blocker):
    with Site(webs=0, lanes=["clock"]) as site, django_db_blocker.unblock(), site.orm():
        [worker] = site.workers
        worker.kill()
        ann, bob = guest("Ann"), guest("Bob")
        end(start(ann, against=bob, rated=True), ann)

        for stop in STOPS:
            kill_at(site, stop)
            assert not [table for table in WRITTEN if site.sql(f"SELECT 1 FROM {table}")]

        worker.start()
        eventually(lambda: site.sql("SELECT 1 FROM games_game WHERE settled_at IS NOT NULL"))
        assert (held(ann), held(bob)) == (
            {"first-game", "first-win", "american-win"},
            {"first-game"},
        )
        assert (points(ann), tally(ann, "wins"), ann.ratings.get().games) == (45, 1, 1)
        assert (ann.notices.filter(style="bronze").count(), bob.notices.count()) == (3, 1)
