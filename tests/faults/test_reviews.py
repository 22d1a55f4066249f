"""The reviews lane as a real process, killed in the middle of its work."""

import os
import random
from pathlib import Path

import pytest

from games.lib.slices import NICENESS
from games.records.reviews.judge import findings
from games.rules.position import starting_position
from games.rules.rulesets import AMERICAN
from tests.cast import eventually
from tests.games.rules.support import random_game
from tests.harness.site import Site

GAMES = 4000


@pytest.fixture(scope="module")
def own_site():
    with Site(lanes=["reviews"]) as site:
        yield site


def kill_midway_and_restart(site, table, total):
    """Give how much was done at the kill. The dead worker's lease is cut short, to save waiting."""
    [worker] = site.workers
    eventually(
        lambda: site.sql(f"SELECT 1 FROM {table} WHERE done > 0 AND finished_at IS NULL"), 150
    )
    worker.kill()
    [(done,)] = site.sql(
        f"UPDATE {table} SET due_at = now() WHERE due_at IS NOT NULL RETURNING done"
    )
    assert 0 < done < total
    worker.start()
    eventually(lambda: not site.sql(f"SELECT 1 FROM {table} WHERE finished_at IS NULL"), 200)
    return done


@pytest.mark.sweep
def test_an_import_resumes_after_a_kill_with_each_game_stored_once(own_site):
    own_site.visitor().post("/import/", text="1. 11-15 22-18 2. 15x22 25x18 *\n" * GAMES)

    kill_midway_and_restart(own_site, "imports_import", GAMES)

    assert own_site.sql("SELECT count(*), max(number) FROM imports_entry") == [(GAMES, GAMES)]
    assert own_site.sql("SELECT count(*) FROM games_game") == [(GAMES,)]


@pytest.mark.sweep
def test_a_review_resumes_after_a_kill_and_comes_out_the_same(own_site):
    paths = [str(move) for _, move in random_game(AMERICAN, random.Random(1))][:36]
    ann = own_site.visitor()
    ann.post("/import/", text=" ".join(paths))
    [(game,)] = own_site.sql("SELECT public_id FROM games_game ORDER BY id DESC LIMIT 1")
    ann.post(f"/g/{game}/review/")

    kill_midway_and_restart(own_site, "reviews_review", len(paths))

    [(stored,)] = own_site.sql("SELECT findings FROM reviews_review")
    unbroken = findings(AMERICAN, starting_position(AMERICAN), paths)
    assert len(stored) == len(paths)
    assert stored == list(unbroken)


def test_the_lane_runs_at_a_lower_priority(own_site):
    def priorities():
        threads = Path(f"/proc/{own_site.workers[0].pid}/task").iterdir()
        return [os.getpriority(os.PRIO_PROCESS, int(thread.name)) for thread in threads]

    eventually(lambda: max(priorities()) >= NICENESS, 60)
