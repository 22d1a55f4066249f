"""The options that the national rule sets and the rooms combine."""

import random

import pytest

from games.rules.draws import Ending
from games.rules.errors import FenError, MoveError, UnknownRuleSet
from games.rules.fen import format_fen, parse_fen
from games.rules.position import starting_position
from games.rules.resume import resume
from games.rules.rulesets import ITALIAN, POOL, RUSSIAN, SPANISH, TURKISH, rule_set
from games.rules.sides import FIRST, SECOND
from games.rules.steps import walk
from tests.games.rules.support import (
    EVERY_RULE_SET,
    HUFFING,
    OPTIONAL_JUMPS,
    cases,
    legal_paths,
    played,
    random_game,
    scattered,
)

STARTS = [case for case in cases("national-perft.json") if case["name"] == "start"]


@pytest.mark.parametrize("case", STARTS, ids=lambda case: case["variant"])
def test_the_start_is_written_in_the_rule_sets_own_notation(case):
    rules = rule_set(case["variant"])
    assert format_fen(rules, starting_position(rules)) == case["fen"]


@pytest.mark.parametrize("rules", EVERY_RULE_SET.values(), ids=EVERY_RULE_SET)
def test_a_stored_game_is_walked_and_resumed_as_it_was_played(rules):
    rng = random.Random(7)
    for start in (starting_position(rules), *(scattered(rules, rng) for _ in range(8))):
        plies = list(random_game(rules, rng, start, plies=80))
        paths = [str(move) for _, move in plies]
        assert [move for move, _ in walk(rules, start, paths)] == [move for _, move in plies]
        for ply, (state, _) in enumerate(plies):
            position = parse_fen(rules, format_fen(rules, state.position))
            assert (
                resume(rules, position, paths[:ply], state.quiet_plies, state.limit_plies) == state
            )


@pytest.mark.parametrize(
    ("variant", "fen", "path", "reason"),
    [
        ("italian", "W:W22:BK18", "22x13", "In Italian, a man cannot capture a king."),
        (
            "italian",
            "W:W22,K24:B18,20",
            "22x13",
            "a king must capture when it can take as many. The king on 24",
        ),
        ("italian", "W:WK22:B18,K19", "22x13", "more kings. The piece on 22 can. Play 22x15."),
        (
            "spanish",
            "W:WK11:B14,K15",
            "11x18",
            "In Spanish, of two equal captures you must take more kings.",
        ),
        (
            "russian",
            "W:WKa1:Bc3,f4",
            "a1xd4",
            "In Russian, a king must land where it can jump again: a1xe5xg3",
        ),
        (
            "russian",
            "W:Wb6:Bc7,f4,f6",
            "b6xd8xh4",
            "In Russian, a king must land where it can jump again",
        ),
        ("russian", "W:Wb6:Bc7,f6", "b6xd8", "You must keep jumping: b6xd8xg5 or b6xd8xh4."),
        ("russian", "W:Wc3:Bb8", "c3-c4", "c4 is not one of the squares in play."),
        ("russian", "W:Wc3:Bb8", "22-18", "Write it like c3-d4"),
        (
            "brazilian",
            "W:Wa3,h2:Bb4,d6,g3",
            "h2xf4",
            "You must take 2 pieces. The piece on a3 can.",
        ),
        ("pool", "W:W20:B8,10,K16", "20x7", "A man jumps exactly two squares."),
        ("russian", "W:Wh4:Bg5,g7", "h4xe7", "A man jumps exactly two squares."),
        ("turkish", "W:Wd4,a2:Bh7,h6", "d4-e5", "In Turkish, pieces move along ranks and files"),
        ("turkish", "W:Wd4,a2:Bh7,h6", "d4-d3", "A man cannot move backward."),
        ("turkish", "W:WKd4:Bd2,d6", "d4xd7xd1", "In Turkish, a king cannot turn straight back"),
    ],
)
def test_a_refusal_gives_the_rule_sets_reason(variant, fen, path, reason):
    with pytest.raises(MoveError) as refused:
        played(rule_set(variant), fen, path)
    assert reason in refused.value.message


@pytest.mark.parametrize("fen", ["W:Wc3:Bd4,b4,b6", "W:Wc3,h2:Bd4,g3,g5"])
def test_where_jumps_are_optional_no_refusal_says_that_one_must_capture(fen):
    with pytest.raises(MoveError, match=r"^If you capture, you must take"):
        played(rule_set("brazilian", jumps="optional"), fen, "c3xe5")


def test_a_lettered_board_reads_colons_capitals_and_a_numbered_position():
    assert played(RUSSIAN, "W:W22:B18,1", "C3:E5").position == parse_fen(RUSSIAN, "B:We5:Bb8")
    with pytest.raises(FenError, match='"c4" is not a square in play'):
        parse_fen(RUSSIAN, "W:Wc4:Bb8")


@pytest.mark.parametrize(
    ("rules", "fen", "countdown"),
    [
        (RUSSIAN, "W:WKa3,Kc1,Ke1,h2:BKh6", (30, Ending.LONE_KING)),
        (RUSSIAN, "W:WKa3,h2:BKh6", (10, Ending.LONE_KING)),
        (RUSSIAN, "W:WKa3,f2,h2:BKh8", (10, Ending.LONE_KING)),
        (RUSSIAN, "W:WKa1,f2,h2:BKh8", (30, Ending.MOVE_LIMIT)),
        (POOL, "B:WK32:BK1,K2,K3", (26, Ending.LONE_KING)),
        (POOL, "W:WK32:BK1,K2,K3", (25, Ending.LONE_KING)),
        (POOL, "W:WK32:BK1,K2,3", (60, Ending.MOVE_LIMIT)),
        (SPANISH, "W:WK1,K2,K3:BK29", (24, Ending.LONE_KING)),
        (SPANISH, "W:WK2,K3,K4:BK32", (40, Ending.MOVE_LIMIT)),
    ],
)
def test_each_ending_has_its_limit(rules, fen, countdown):
    assert played(rules, fen).countdown == countdown


def test_leaving_the_long_diagonal_ends_its_count_and_not_the_longer_one():
    state = played(RUSSIAN, "W:WKa3,f2,h2:BKg7", "h2-g3 g7-h6")
    assert state.ending_left == 58


@pytest.mark.parametrize(
    ("fen", "plies"), [("W:WKa3,h2:BKb8,h6", 60), ("W:WKa3,f2,h2:BKb8,d8,h6", 120)]
)
def test_a_man_move_does_not_put_off_the_draw_of_few_pieces(fen, plies):
    assert played(RUSSIAN, fen, "h2-g3").ending_left == plies - 1


def test_a_crowning_restarts_the_count_of_few_pieces():
    assert played(RUSSIAN, "W:WKh4,g5:BKb8,b2", "g5-h6 b2-a1").ending_left == 60


def test_italian_draws_at_the_fourth_repetition():
    shuffle = "29-25 4-8 25-29 8-4 "
    assert played(ITALIAN, "W:WK29:BK4", shuffle * 2).outcome is None
    assert played(ITALIAN, "W:WK29:BK4", shuffle * 3).outcome == (None, Ending.REPETITION)


def test_turkish_steps_sideways_repeat_and_make_no_progress():
    state = played(TURKISH, "W:Wa2,h2:Ba7,h7", "a2-b2 a7-b7 b2-a2 b7-a7 " * 2)
    assert (state.quiet_plies, state.outcome) == (8, (None, Ending.REPETITION))


def test_turkish_is_drawn_with_one_piece_each():
    assert played(TURKISH, "W:Wd4:Bd5,h7", "d4xd6").outcome == (None, Ending.ONE_EACH)


def test_an_optional_jump_may_be_declined_but_not_left_unfinished():
    fen = "B:W14,23,32:B9"
    assert legal_paths(OPTIONAL_JUMPS, fen) == ["9-13", "9x18x27"]
    assert played(OPTIONAL_JUMPS, fen).choices["duty"] == ""
    with pytest.raises(MoveError, match="keep jumping"):
        played(OPTIONAL_JUMPS, fen, "9x18")


STREET = "W:W32,45:B19,28,40"


def test_a_capture_that_is_begun_obeys_the_priority():
    with pytest.raises(MoveError, match="If you capture, you must take 2 seeds"):
        played(HUFFING, STREET, "45x34")


def test_declining_marks_every_piece_that_could_capture_and_a_mark_follows_its_piece():
    state = played(HUFFING, STREET, "32-27")
    assert format_fen(HUFFING, state.position) == "B:W27,45:B19,28,40:X27,45"
    assert [str(move) for move in state.legal if move.is_huff] == ["27x27", "45x45"]


def test_a_huff_is_the_whole_turn_and_either_answer_clears_the_marks():
    huffed = played(HUFFING, STREET, "32-27 45x45")
    assert (format_fen(HUFFING, huffed.position), huffed.quiet_plies) == ("W:W27:B19,28,40", 0)
    with pytest.raises(MoveError, match="The seed on 27 cannot be huffed now"):
        played(HUFFING, STREET, "32-27 19-24 45x34 27x27")


def test_huffing_instead_of_capturing_is_not_punished():
    assert played(HUFFING, "B:W23,45:B19:X45", "45x45").position.marked == 0


def test_huffing_the_last_piece_wins():
    assert played(HUFFING, "W:W32:B28", "32-27 27x27").outcome == (SECOND, Ending.NO_PIECES)


def test_a_blocked_player_loses_although_there_is_a_piece_to_huff():
    assert played(HUFFING, "B:W41,47:B36:X41").outcome == (FIRST, Ending.BLOCKED)


@pytest.mark.parametrize(
    ("jumps", "reason"), [("huff", "American has no huffing"), ("no", "forced")]
)
def test_an_option_that_is_not_offered_is_refused(jumps, reason):
    with pytest.raises(UnknownRuleSet, match=reason):
        rule_set("american", jumps=jumps)
