from dataclasses import replace

import pytest

from games.rules.draws import Ending
from games.rules.resume import resume
from games.rules.rulesets import AMERICAN, AMERICAN_QUICK, INTERNATIONAL, NIGERIAN
from games.rules.sides import FIRST, SECOND
from tests.games.rules.support import played

SMALL = pytest.mark.parametrize("rules", [AMERICAN, AMERICAN_QUICK], ids=lambda rules: rules.key)
LARGE = pytest.mark.parametrize("rules", [INTERNATIONAL, NIGERIAN], ids=lambda rules: rules.key)

SMALL_KINGS, SMALL_SHUFFLE = "B:WK32,29:BK1,4", "1-5 32-28 5-1 28-32 "
LARGE_KINGS, LARGE_SHUFFLE = "W:WK50,36:BK1,15", "50-44 1-7 44-50 7-1 "


def wander(state, plies):
    """Move kings without repeating a position or offering a capture."""
    for _ in range(plies):
        assert state.outcome is None
        following = (state.after(m) for m in state.legal if state.position.is_king(m.start))
        state = next(
            after for after in following if after.occurrences == 1 and not after.legal[0].captured
        )
    return state


def go(state, path):
    return state.after(state.find(path))


@SMALL
def test_taking_the_last_piece_wins(rules):
    assert played(rules, "W:W22:B18", "22x15").outcome == (SECOND, Ending.NO_PIECES)


@LARGE
def test_taking_the_last_piece_wins_on_the_large_board(rules):
    assert played(rules, "W:W32:B28", "32x23").outcome == (FIRST, Ending.NO_PIECES)


@SMALL
def test_a_blocked_side_loses_only_on_its_turn(rules):
    assert played(rules, "B:W13,14,18:B5,9").outcome == (SECOND, Ending.BLOCKED)
    assert played(rules, "W:W13,14,18:B5,9").outcome is None


@LARGE
def test_a_blocked_side_loses_only_on_its_turn_on_the_large_board(rules):
    assert played(rules, "W:W46:B37,41").outcome == (SECOND, Ending.BLOCKED)
    assert played(rules, "B:W46:B37,41").outcome is None


@pytest.mark.parametrize("fen", ["B:W50:B", "W:W50:B"])
def test_a_position_with_an_empty_side_is_finished(fen):
    assert played(INTERNATIONAL, fen).outcome == (FIRST, Ending.NO_PIECES)


@pytest.mark.parametrize(
    ("rules", "fen", "shuffle"),
    [
        (AMERICAN, SMALL_KINGS, SMALL_SHUFFLE),
        (INTERNATIONAL, LARGE_KINGS, LARGE_SHUFFLE),
        (NIGERIAN, LARGE_KINGS, LARGE_SHUFFLE),
    ],
)
def test_the_third_repetition_draws_and_the_start_counts(rules, fen, shuffle):
    second = played(rules, fen, shuffle)
    assert (second.occurrences, second.outcome) == (2, None)
    assert played(rules, fen, shuffle * 2).outcome == (None, Ending.REPETITION)


def test_the_position_after_a_man_move_counts_as_an_occurrence():
    state = played(AMERICAN, SMALL_KINGS, "4-8 " + "32-28 1-5 28-32 5-1 " * 2)
    assert state.outcome == (None, Ending.REPETITION)


def test_the_same_squares_with_the_other_side_to_move_are_no_repetition():
    state = played(INTERNATIONAL, LARGE_KINGS, "50-44 1-7 44-39 7-1 39-50")
    assert state.position[:3] == played(INTERNATIONAL, LARGE_KINGS).position[:3]
    assert state.occurrences == 1


def test_american_quick_plays_on_through_repetitions_until_forty_moves_each():
    assert played(AMERICAN_QUICK, SMALL_KINGS, SMALL_SHUFFLE * 19).outcome is None
    last = played(AMERICAN_QUICK, SMALL_KINGS, SMALL_SHUFFLE * 20)
    assert last.outcome == (None, Ending.MOVE_LIMIT)


def test_american_draws_after_forty_king_moves_each():
    state = wander(played(AMERICAN, "B:WK30,K31,K32:BK1,K2,K3"), 80)
    assert state.outcome == (None, Ending.MOVE_LIMIT)


@LARGE
def test_the_large_board_draws_after_twenty_five_king_moves_each(rules):
    assert wander(played(rules, LARGE_KINGS), 50).outcome == (None, Ending.MOVE_LIMIT)


@pytest.mark.parametrize(
    ("rules", "fen", "path", "plies_left"),
    [
        (AMERICAN, "B:W29:B4", "4-8", 80),
        (AMERICAN_QUICK, "B:W29:B4", "4-8", 49),
        (AMERICAN_QUICK, "B:W21:B28", "28-32", 80),
        (AMERICAN_QUICK, "B:W18,29:BK14", "14x23", 80),
        (AMERICAN, "B:W18,29:BK14", "14x23", 80),
        (INTERNATIONAL, LARGE_KINGS, "36-31", 50),
        (INTERNATIONAL, LARGE_KINGS, "50-44", 19),
    ],
)
def test_only_progress_restarts_the_countdown(rules, fen, path, plies_left):
    state = go(replace(played(rules, fen), quiet_plies=30), path)
    assert state.countdown == (plies_left, Ending.MOVE_LIMIT)


def test_the_countdown_shows_whole_moves():
    shown = [played(AMERICAN, SMALL_KINGS, m).countdown.moves for m in ("", "1-5", "1-5 32-28")]
    assert shown == [40, 40, 39]


@SMALL
def test_a_win_on_the_last_move_before_the_limit_stands(rules):
    state = go(replace(played(rules, "B:WK29:BK21,K22,K26"), quiet_plies=79), "21-25")
    assert state.countdown.plies == 0
    assert state.outcome == (FIRST, Ending.BLOCKED)


@LARGE
@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("W:WK50:BK1", 5),
        ("W:WK50,36:BK1", 5),
        ("W:WK50:BK1,K2", 5),
        ("W:WK50,36,46:BK1", 16),
        ("B:WK50:BK1,K2,K3", 16),
    ],
)
def test_a_lone_king_draws_after_its_limit(rules, fen, moves):
    state = played(rules, fen)
    assert state.countdown == (2 * moves, Ending.LONE_KING)
    assert wander(state, 2 * moves).outcome == (None, Ending.LONE_KING)


@pytest.mark.parametrize("fen", ["W:W48,49,50:BK1", "W:WK47,48,49,50:BK1", "W:WK49,K50:B1"])
def test_the_lone_king_limit_needs_a_king_on_each_side_and_at_most_three_pieces(fen):
    assert played(INTERNATIONAL, fen).countdown == (50, Ending.MOVE_LIMIT)


@SMALL
def test_the_small_board_has_no_lone_king_limit(rules):
    assert played(rules, "B:WK32:BK1").countdown == (80, Ending.MOVE_LIMIT)


def test_a_man_move_does_not_restart_the_lone_king_limit():
    assert played(INTERNATIONAL, "W:WK50,36:BK1", "36-31").countdown == (9, Ending.LONE_KING)


def test_the_lone_king_limit_starts_with_the_crowning_that_brings_it_about():
    assert played(INTERNATIONAL, "W:W9,36:BK1", "9-4").countdown == (10, Ending.LONE_KING)


def test_losing_the_third_piece_starts_the_five_move_limit():
    state = replace(played(INTERNATIONAL, "B:W23,36,K47:BK1"), limit_plies=(11,))
    assert go(state, "1x29").countdown == (10, Ending.LONE_KING)


def test_losing_the_second_piece_does_not_restart_the_five_move_limit():
    state = replace(played(INTERNATIONAL, "B:W23,K47:BK1"), limit_plies=(0, 3))
    assert go(state, "1x34").countdown == (6, Ending.LONE_KING)


@LARGE
@pytest.mark.parametrize(
    ("fen", "capture"),
    [("B:WK23,K46,K48:BK1", "1x29"), ("B:WK23,46,47:BK1", "1x29")],
    ids=["one of three kings", "the only king"],
)
def test_a_capture_on_move_fifteen_leaves_the_draw_at_move_sixteen(rules, fen, capture):
    state = go(replace(played(rules, fen), limit_plies=(29,)), capture)
    assert state.countdown == (2, Ending.LONE_KING)
    state = go(state, "46-41")
    assert state.outcome is None
    assert go(state, "29-1").outcome == (None, Ending.LONE_KING)


def test_three_kings_that_lose_one_late_are_drawn_on_the_sixteenth_move():
    state = wander(played(INTERNATIONAL, "W:WK46,K47,K48:BK3"), 28)
    offered = next(after for after in map(state.after, state.legal) if after.legal[0].captured)
    taken = offered.after(offered.legal[0])
    assert (taken.position.count(FIRST), taken.countdown) == (2, (2, Ending.LONE_KING))
    assert wander(taken, 2).outcome == (None, Ending.LONE_KING)


@pytest.mark.parametrize(("used", "plies_left"), [(3, 9), (25, 4)])
def test_a_new_king_has_five_moves_at_most_and_no_more_than_were_left(used, plies_left):
    state = replace(played(INTERNATIONAL, "B:WK23,10,47:BK1"), limit_plies=(used,))
    assert go(go(go(state, "1x29"), "10-5"), "29-1").countdown.plies == plies_left


@pytest.mark.parametrize(
    ("fen", "counts", "countdown"),
    [
        ("W:WK46,K47,K48:BK3", [28], (4, Ending.LONE_KING)),
        ("W:WK46,K47:BK3", [0, 2], (8, Ending.LONE_KING)),
        ("W:W46,47:BK3", [], (50, Ending.MOVE_LIMIT)),
    ],
)
def test_a_stored_ending_goes_on_from_the_count_that_its_players_saw(fen, counts, countdown):
    position = played(INTERNATIONAL, fen).position
    assert resume(INTERNATIONAL, position, [], 0, counts).countdown == countdown
