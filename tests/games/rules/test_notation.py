import pytest

from games.rules.errors import AmbiguousMove, IllegalMove, MalformedMove
from games.rules.rulesets import AMERICAN, INTERNATIONAL, NIGERIAN
from tests.games.rules.support import played

FORK = "W:WK46,35,50:B37,23,22,9,30,1"


@pytest.mark.parametrize(
    ("rules", "fen", "text", "reason"),
    [
        (AMERICAN, "B:W18,32:B1,14", "1-5", "You must jump. The piece on 14 can capture."),
        (AMERICAN, "B:W18:B1,14,15", "1-5", "You must jump. The pieces on 14 and 15 can capture."),
        (AMERICAN, "B:W14,23,32:B9", "9x18", "You must keep jumping: 9x18x27."),
        (AMERICAN, "B:W14,23,32:B9", "9x27", "Give every square of the jump: 9x18x27."),
        (AMERICAN, "B:W26,27:B22", "22x31x24", "Crowning ends the move. Stop on 31."),
        (AMERICAN, "B:W32:B14", "14-9", "A man cannot move backward."),
        (AMERICAN, "B:W32:B14", "14-23", "A man moves one square at a time."),
        (AMERICAN, "B:W32:BK14", "14-23", "A king moves one square at a time."),
        (AMERICAN, "B:W32:B14", "14-15", "Move along a diagonal: 15 is not on one from 14."),
        (AMERICAN, "B:W32:B14", "14-14", "The piece must leave 14."),
        (AMERICAN, "B:W32:B14", "14-18-23", "A move that captures nothing ends after one step."),
        (AMERICAN, "B:W32:B14,18", "14-18", "Square 18 is taken."),
        (AMERICAN, "B:W32:B14", "32-28", "You have no piece on 32."),
        (AMERICAN, "B:W32:B14", "14-33", "There is no square 33 on this board."),
        (AMERICAN, "B:W32:B14", "0-14", "There is no square 0 on this board."),
        (
            INTERNATIONAL,
            "W:W32:B1,37",
            "32-28",
            "You must jump, even backward. The piece on 32 can capture.",
        ),
        (
            INTERNATIONAL,
            "W:W32,45:B19,28,40",
            "45x34",
            "You must take 2 pieces. The piece on 32 can.",
        ),
        (INTERNATIONAL, "W:WK39:B34,43", "39x30x48", "There is nothing more to jump. Stop on 30."),
        (INTERNATIONAL, "W:W23,K46:B1", "46-19", "The piece on 23 is in the way."),
        (NIGERIAN, "W:W32,45:B19,28,40", "45x34", "You must take 2 seeds. The seed on 32 can."),
        (NIGERIAN, "W:W32:B1", "32-37", "A seed cannot move backward."),
        (AMERICAN, "B:W14,23,32:B9", "9x18-22", "You must keep jumping: 9x18x27."),
        (
            INTERNATIONAL,
            FORK,
            "46x28x17",
            "Another route takes more. You must take 3 pieces: 46x32x14x3.",
        ),
        (
            NIGERIAN,
            "W:W32,50:B28,18,19,9,1",
            "32x23x12",
            "Another route takes more. You must take 3 seeds: 32x23x14x3.",
        ),
    ],
)
def test_a_refusal_says_what_to_do(rules, fen, text, reason):
    with pytest.raises(IllegalMove) as refused:
        played(rules, fen).find(text)
    assert str(refused.value) == reason


@pytest.mark.parametrize(
    ("rules", "fen", "text", "reason"),
    [
        (AMERICAN, "B:W10,18:B14", "14x7", "A man cannot jump backward. You must jump."),
        (AMERICAN, "B:W18:B14,17", "14x21", "You cannot jump your own piece. You must jump."),
        (AMERICAN, "B:W17,18,21:B14", "14x21", "Square 21 is taken. You must jump."),
        (AMERICAN, "B:W18:B14", "14x27", "A man jumps exactly two squares. You must jump."),
        (INTERNATIONAL, "W:WK28:B19,22,23", "28x14", "Jump one piece at a time. You must jump."),
        (INTERNATIONAL, FORK, "46x28x41", "The piece on 37 has been jumped already. You must keep"),
        (INTERNATIONAL, FORK, "46x17", "Another route takes more."),
    ],
)
def test_a_jump_that_is_refused_is_told_its_own_fault(rules, fen, text, reason):
    with pytest.raises(IllegalMove, match=f"^{reason}"):
        played(rules, fen).find(text)


def test_a_short_capture_with_two_meanings_names_both():
    with pytest.raises(AmbiguousMove, match="2x9x18 or 2x11x18"):
        played(AMERICAN, "B:W6,7,14,15,32:B2").find("2x18")


@pytest.mark.parametrize("text", ["14x23", "14-23", " 14X23\n"])
def test_only_the_squares_of_a_path_count(text):
    assert str(played(AMERICAN, "B:W18,32:B14").find(text)) == "14x23"


@pytest.mark.parametrize(
    "text", ["", "14", "14-", "a3-b4", "14-18\x00", "\ud800", "\u0661-\u0665", "²-6", "1-" * 9999]
)
def test_text_that_is_no_move_is_quoted_short_and_printable(text):
    with pytest.raises(MalformedMove, match="is not a move") as refused:
        played(AMERICAN, "B:W32:B14").find(text)
    assert str(refused.value).isprintable()
    assert len(str(refused.value)) < 100
