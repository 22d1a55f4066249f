import pytest

from games.bots.tempo import LEAST_THINK, ROUND, pace, under_load
from games.engine.levels import LEVELS
from games.play.live import read
from tests.cast import play_moves
from tests.games.bots.lane import bot_game


def turn_after(paths, **options):
    return read(play_moves(bot_game(**options)[1], paths).pk)


def pauses(live, level):
    """The pauses of many turns that all look like this one."""
    found = set()
    for live.game.turn in range(30):
        found.add(pace(live, LEVELS[level]).pause_ms)
    return found


def test_pauses_vary_and_a_forced_move_comes_sooner(db):
    choosing, forced = turn_after("11-15"), turn_after("11-15 23-19 15-18")

    assert len(pauses(choosing, 1)) > 10
    assert 0 < max(pauses(forced, 1)) <= min(pauses(choosing, 1))


def test_every_worker_works_out_the_same_pause(db):
    live = turn_after("11-15")

    assert pace(live, LEVELS[3]) == pace(read(live.game.pk), LEVELS[3])


@pytest.mark.parametrize("clock", ["1+0", "1+1", "3+0", "10/move"])
def test_a_bots_clock_outlasts_a_long_game(db, clock):
    live = turn_after("11-15", clock=clock)
    control, lane_delay = live.game.time_control, 100

    for live.game.turn in range(100):
        left = live.game.second_ms - sum(pace(live, LEVELS[8])) - lane_delay
        assert left > 0
        live.game.second_ms = control.next_turn(left)


def test_fifty_turns_that_fall_due_together_share_one_round():
    late = 0
    for others in reversed(range(50)):
        late += under_load(1000, late_ms=late, others=others)

    assert late == ROUND


def test_a_bot_that_is_late_hardly_thinks():
    assert under_load(1000, late_ms=5000, others=0) == LEAST_THINK
