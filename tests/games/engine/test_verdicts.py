import pytest

from games.engine.verdicts import Judgement, accuracy, chance, losing_move, turning_points
from games.rules.sides import FIRST, SECOND


def first_sides(*scores):
    """The first side's moves, each as its best and its played score."""
    return [Judgement(2 * n + 1, FIRST, *pair) for n, pair in enumerate(scores)]


@pytest.mark.parametrize(
    ("best", "played", "verdict"),
    [
        (10, 10, "best"),
        (10, 14, "best"),
        (10, 0, "good"),
        (0, -30, "inaccuracy"),
        (0, -50, "mistake"),
        (-66, -117, "mistake"),
        (85, 50, "mistake"),
        (-66, -76, "good"),
        (0, -100, "blunder"),
        (29_990, 0, "blunder"),
        (-400, -500, "good"),
        (29_990, 600, "good"),
    ],
)
def test_a_verdict_follows_the_chance_given_up(best, played, verdict):
    assert Judgement(1, FIRST, best, played).verdict == verdict


def test_chances_run_from_a_forced_loss_to_a_forced_win():
    assert [chance(score) for score in (-30_000, 0, 30_000)] == [0, 0.5, 1]


def test_a_forced_move_is_not_judged():
    forced = Judgement(3, FIRST, 0, -900, forced=True)
    chosen = first_sides((0, -30))

    assert forced.verdict == "forced"
    assert accuracy([forced], FIRST) is None
    assert accuracy([*chosen, forced], FIRST) == accuracy(chosen, FIRST)
    assert turning_points([forced], FIRST) == []


def test_many_best_moves_do_not_hide_a_blunder():
    perfect = [(0, 0)] * 30

    assert accuracy(first_sides(*perfect), FIRST) == 100
    assert accuracy(first_sides(*perfect, (0, -200)), FIRST) < 80
    assert accuracy(first_sides(*perfect), SECOND) is None


def test_the_losing_move_is_the_one_never_recovered_from():
    moves = first_sides((0, -300), (0, 0), (0, -100), (-100, -400), (-400, -400))

    assert losing_move(moves, FIRST).ply == 5


def test_a_game_lost_on_time_from_a_level_position_has_no_losing_move():
    assert losing_move(first_sides((0, -300), (0, 0)), FIRST) is None


def test_turning_points_are_the_gravest_five_in_order_and_hold_the_losing_move():
    moves = first_sides((0, -60), *[(300, -300)] * 5, (0, 0), (-10, -45))

    assert [each.ply for each in turning_points(moves)] == [3, 5, 7, 9, 11]
    assert [each.ply for each in turning_points(moves, FIRST)] == [3, 5, 7, 9, 15]


def test_a_loser_who_was_let_off_lost_by_the_later_error():
    assert losing_move(first_sides((0, -900), (-45, -45), (-45, -200)), FIRST).ply == 5


def test_an_error_in_a_lost_position_did_not_lose_the_game():
    assert losing_move(first_sides((-30, -90), (-90, -29_000)), FIRST).ply == 1
    assert losing_move(first_sides((-130, -130), (-130, -29_000)), FIRST) is None


def test_a_small_step_in_a_slide_can_be_the_losing_move():
    step = Judgement(3, FIRST, -60, -80, slides=True)

    assert step.verdict == "mistake"
    assert Judgement(3, FIRST, -40, -55, slides=True).verdict == "inaccuracy"
    assert losing_move([*first_sides((-60, -60)), step], FIRST) is step


def test_a_position_that_the_winner_threw_away_has_no_losing_move():
    assert losing_move([*first_sides((0, -300)), Judgement(2, SECOND, 300, 0)], FIRST) is None
