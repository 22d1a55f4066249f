import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.errors import FenError
from games.rules.fen import format_fen, parse_fen, parse_start
from games.rules.position import starting_position
from games.rules.rulesets import AMERICAN, INTERNATIONAL, RULE_SETS
from tests.games.rules.support import FREE_CAPTURE, THICKET, scattered


def test_each_board_starts_as_the_standard_says():
    assert parse_start(AMERICAN, "B:W21-32:B1-12") == starting_position(AMERICAN)
    assert parse_start(INTERNATIONAL, "W:W31-50:B1-20") == starting_position(INTERNATIONAL)


@pytest.mark.parametrize(
    "text",
    [
        "b:w18,k32:b1,2,3",
        "B:B3,1,2:WK32,18.",
        " B : W18, K32 : B1–3 ",
        "B:W18 K32:B1 2 3",
        '[FEN "B:W18,K32:B1-3"]',
        "“B:W18,K32:B01,02,03”",
        "B:B:W18,K32:B1-3",
        "W:B:W18,K32:B1-3",
        "B:W18,K32:B1,2,3,:H0:F1",
    ],
)
def test_a_position_is_read_as_people_write_it(text):
    assert format_fen(AMERICAN, parse_start(AMERICAN, text)) == "B:W18,K32:B1,2,3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "side to move"),
        ("?:W18:B1", "side to move"),
        ("B:W18", "needs a W list and a B list"),
        ("B:W:B", "empty board"),
        ("W::.", "empty board"),
        ("B:W18:W19", "lists W's pieces twice"),
        ("B:W18:R1", "must begin with W or B"),
        ("B:W18:B18", "Square 18 holds two pieces"),
        ("B:W33:B1", "no square 33 on the American board"),
        ("B:W0:B1", "no square 0"),
        ("B:W18-K20:B1", "is not a square"),
        ("B:W20-18:B1", "runs backward"),
        ("B:W1\x008:B1", "is not a square"),
        ("B:W²:B1", "is not a square"),
        ("B:W32:B1-13", "13 pieces, but American allows at most 12"),
        ("B:W2:B9", "Write K2"),
        ("B:W" + "1" * 5000, "longer than 1,000"),
    ],
)
def test_a_bad_starting_position_is_refused_with_the_cause(text, cause):
    with pytest.raises(FenError, match=cause):
        parse_start(AMERICAN, text)


def test_a_diagram_may_leave_a_man_on_its_crowning_row():
    assert format_fen(AMERICAN, parse_fen(AMERICAN, "B:W2:B9")) == "B:W2:B9"


@pytest.mark.parametrize("turn", "WB")
def test_a_start_with_too_many_different_captures_is_refused_whoever_is_to_move(turn):
    with pytest.raises(FenError, match="W has more than 256 different captures"):
        parse_start(FREE_CAPTURE, turn + THICKET[1:])


def test_the_same_start_is_fine_where_only_the_longest_capture_counts():
    assert format_fen(INTERNATIONAL, parse_start(INTERNATIONAL, THICKET)) == THICKET


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_written_position_reads_back(rules):
    rng = random.Random(0)
    for position in (scattered(rules, rng) for _ in range(50)):
        assert parse_start(rules, format_fen(rules, position)) == position


ODD_TEXT = st.text(st.characters(codec=None), max_size=4)
SQUARES = st.lists(
    st.one_of(st.integers(0, 51).map(str), st.sampled_from(["K7", "k30", "1-5", "9-2"]), ODD_TEXT),
    max_size=3,
).map(",".join)
FENS = st.one_of(
    ODD_TEXT, st.builds("{}:W{}:B{}".format, st.sampled_from("BWb?"), SQUARES, SQUARES)
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([AMERICAN, INTERNATIONAL]), FENS)
def test_any_text_gives_a_position_or_a_printable_reason(rules, text):
    try:
        position = parse_start(rules, text)
    except FenError as error:
        reason = str(error)
    else:
        assert parse_fen(rules, format_fen(rules, position)) == position
        return
    assert reason.isprintable()
